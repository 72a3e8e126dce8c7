#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/input/layout.h"

namespace millrace {

// A field that the job reads. With neither a position nor a name, the user left it to the file.
struct WantedField {
  Role role;
  int32_t position = 0;
  std::string_view name;  // as the user typed it

  bool is_stated() const { return position != 0 || !name.empty(); }
};

using Names = std::span<const std::string_view>;

// The fields of one job: keys, then numbers, then the caller or listed field. Keeps views into the rules.
class WantedFields {
 public:
  explicit WantedFields(const InputRules& rules);

  JobKind job() const { return job_; }
  std::span<const WantedField> all() const { return fields_; }
  bool is_stated(Role role) const;
  bool any_stated() const;
  bool any_named() const;

  // The positions of the header's names that `field` goes by: the user's word for it, or else the usual ones.
  std::vector<int32_t> find(const WantedField& field, Names header) const;
  // The header has a name for every field that the user did not number, and at least for one.
  bool are_named_in(Names header) const;

  // A layout that reads these positions, one for each of all(), and checks only the key's shape.
  Layout layout_at(std::span<const int32_t> positions, char separator) const;

 private:
  JobKind job_;
  std::vector<WantedField> fields_;
};

}  // namespace millrace
