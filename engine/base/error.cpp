#include "engine/base/error.h"

#include <boost/nowide/utf/utf.hpp>

#include <system_error>

namespace millrace {
namespace {

constexpr size_t kLongestQuote = 60;
constexpr uint32_t kByteOrderMark = 0xfeff;

std::string_view advice(int code) {
  switch (code) {
    case ENOENT:
      return "; check the path";
    case EACCES:
      return "; check its permissions";
    case ENOSPC:
    case EDQUOT:
      return "; free some space or choose another disk";
    case EFBIG:
      return "; raise the file size limit (ulimit -f)";
    case EMFILE:
      return "; raise the limit (ulimit -n) or use fewer workers";
    case EAGAIN:
      return "; raise the process limit (ulimit -u) or use fewer workers";
    default:
      return "";
  }
}

}  // namespace

void fail_system(std::string_view action, std::string_view name, int code) {
  fail("cannot {} {}: {}{}", action, escape(name), std::generic_category().message(code), advice(code));
}

std::string escape(std::string_view bytes) {
  namespace utf = boost::nowide::utf;
  std::string text;
  while (!bytes.empty()) {
    const char* next = bytes.data();
    const utf::code_point point = utf::utf_traits<char>::decode(next, bytes.data() + bytes.size());
    const bool control = point < 0x20 || (point >= 0x7f && point < 0xa0) || point == kByteOrderMark;
    size_t taken = 1;
    if (point == '\t' || point == '\n' || point == '\r') {
      text += point == '\t' ? "\\t" : point == '\n' ? "\\n" : "\\r";
    } else if (control || point == utf::illegal || point == utf::incomplete) {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    } else {
      taken = next - bytes.data();
      text += bytes.substr(0, taken);
    }
    bytes.remove_prefix(taken);
  }
  return text;
}

std::string quote(std::string_view bytes) {
  return fmt::format("'{}{}'", escape(bytes.substr(0, kLongestQuote)), bytes.size() > kLongestQuote ? "..." : "");
}

}  // namespace millrace
