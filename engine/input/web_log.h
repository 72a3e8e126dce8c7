#pragma once

#include <array>
#include <cstddef>
#include <string_view>

// Apache and nginx logs in the common or combined format:
//   client ident user [time] "method path protocol" status bytes "referrer" "agent"
namespace millrace {

inline constexpr std::array<std::string_view, 8> kWebLogNames{"client", "time",  "method",   "path",
                                                              "status", "bytes", "referrer", "agent"};

using WebLogFields = std::array<std::string_view, kWebLogNames.size()>;

// Fills at least the first `needed` fields, or returns false if the line is no log line that far. Escapes stay as they
// were logged. What the server left out reads as "-", but for bytes, where it reads as "0".
bool split_web_log(std::string_view line, size_t needed, WebLogFields& fields);

}  // namespace millrace
