#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace millrace {

// Trouble that ends a command with exit status 2. The message gives the place, the cause and what to do next.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename... Values>
[[noreturn]] void fail(fmt::format_string<Values...> message, Values&&... values) {
  throw Error(fmt::format(message, std::forward<Values>(values)...));
}

// Throws "cannot ACTION NAME: cause", with advice for the causes that have some.
[[noreturn]] void fail_system(std::string_view action, std::string_view name, int code = errno);

// Control characters and bytes that are not UTF-8, as \t, \n, \r or \xNN.
std::string escape(std::string_view bytes);

// Users' bytes for a message: escaped, cut short, in single quotes.
std::string quote(std::string_view bytes);

}  // namespace millrace
