#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace millrace {

// An open descriptor, and the name that errors call it by. Every failure throws Error.
class File {
 public:
  File() = default;
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  static File open(const std::string& path, int flags);
  static File open_to_read(const std::string& path);
  static File create(const std::string& path);
  // A file in `folder` that has no name, is private to the user, and vanishes with its last descriptor.
  static File create_unnamed(const std::string& folder);
  static File standard_input();
  // A closed pipe throws Finished.
  static const File& standard_output();

  int descriptor() const { return descriptor_; }
  const std::string& name() const { return name_; }
  uint64_t size() const;

  // If this is a pipe, lets it hold more, so that its two ends wait for each other less.
  void widen_pipe() const;

  // One read: some bytes, or 0 at the end.
  size_t read_some(std::span<char> into) const;
  // Fills `into` unless the file ends first, and returns the bytes read.
  size_t read_at(std::span<char> into, uint64_t offset) const;

  void write(std::string_view bytes) const;
  void write_at(std::string_view bytes, uint64_t offset) const;
  // Sets disk space aside, which makes writes quicker. Only a hint: a lack of space shows when they come.
  void reserve(uint64_t size) const;
  // Starts writing a range to disk, so that a later sync has little left to wait for.
  void start_sync(uint64_t offset, uint64_t size) const;
  void sync() const;
  // Takes a range out of the page cache, as far as it has reached the disk. A size of 0 means to the end.
  void uncache(uint64_t offset, uint64_t size) const;

 private:
  int descriptor_ = -1;
  std::string name_;
};

std::string read_file(const std::string& path);

// Readers see the old contents or the new, never a mix. A device, pipe or link is written through instead.
void replace_file(const std::string& path, std::string_view contents);

// Where data larger than memory goes by default: $TMPDIR, or /var/tmp, since /tmp is often memory itself.
std::string default_scratch_folder();

}  // namespace millrace
