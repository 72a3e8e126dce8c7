#pragma once

#include <cassert>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Messages between processes of one program, so byte order and layout need no care. A struct is either trivially
// copyable or lists its members: `void members(auto& visit) { visit(a, b); }`.
namespace millrace {
namespace wire {

template <typename T>
concept Sequence = requires(T sequence) { sequence.resize(0); };

// Walks a value and gives each stretch of plain bytes to `Transfer`, which copies it one way or the other.
template <typename Transfer>
struct Walker {
  Transfer transfer;

  template <typename... Values>
  void operator()(Values&... values) {
    (walk(values), ...);
  }

  template <typename T>
  void walk(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      transfer(&value, sizeof value);
    } else if constexpr (Sequence<T>) {
      uint64_t size = value.size();
      walk(size);
      if (size != value.size()) value.resize(size);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        if (size > 0) transfer(value.data(), size * sizeof(typename T::value_type));
      } else {
        for (auto& item : value) walk(item);
      }
    } else {
      value.members(*this);
    }
  }
};

}  // namespace wire

template <typename T>
std::string encode(const T& value) {
  std::string bytes;
  auto append = [&](const void* from, size_t size) { bytes.append(static_cast<const char*>(from), size); };
  wire::Walker<decltype(append)>{append}(const_cast<T&>(value));  // only read
  return bytes;
}

template <typename T>
T decode(std::string_view bytes) {
  T value{};
  auto consume = [&](void* to, size_t size) {
    assert(size <= bytes.size());
    std::memcpy(to, bytes.data(), size);
    bytes.remove_prefix(size);
  };
  wire::Walker<decltype(consume)>{consume}(value);
  return value;
}

}  // namespace millrace
