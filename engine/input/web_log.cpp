#include "engine/input/web_log.h"

#include "engine/input/characters.h"

namespace millrace {
namespace {

enum Index : uint8_t { kClient, kTime, kMethod, kPath, kStatus, kBytes, kReferrer, kAgent };

constexpr size_t kNowhere = std::string_view::npos;

std::string_view or_dash(std::string_view field) { return field.empty() ? "-" : field; }

void step_over(std::string_view& rest, size_t size) {
  while (size < rest.size() && is_blank(rest[size])) ++size;
  rest.remove_prefix(size);
}

std::string_view take_word(std::string_view& rest) {
  size_t size = 0;
  while (size < rest.size() && !is_blank(rest[size])) ++size;
  const std::string_view word(rest.data(), size);
  step_over(rest, size);
  return word;
}

bool is_escaped(std::string_view text, size_t at) { return (at - text.find_last_not_of('\\', at - 1)) % 2 == 0; }

// Takes the text in quotes, unless they are never closed.
bool take_quoted(std::string_view& rest, std::string_view& inside) {
  if (!rest.starts_with('"')) return false;
  for (size_t close = rest.find('"', 1); close != kNowhere; close = rest.find('"', close + 1)) {
    if ((close + 1 == rest.size() || is_blank(rest[close + 1])) && !is_escaped(rest, close)) {
      inside = rest.substr(1, close - 1);
      step_over(rest, close + 1);
      return true;
    }
  }
  return false;
}

bool take_client_and_time(std::string_view& rest, WebLogFields& fields) {
  fields[kClient] = take_word(rest);
  const std::string_view ident = take_word(rest);
  take_word(rest);
  // A user's name may hold spaces. Any other extra word, such as a virtual host in front, means another format.
  while (ident == "-" && !rest.empty() && !rest.starts_with('[')) take_word(rest);
  const size_t close = rest.find(']');
  if (!rest.starts_with('[') || close == kNowhere) return false;
  fields[kTime] = rest.substr(1, close - 1);
  step_over(rest, close + 1);
  return rest.starts_with('"');
}

bool take_request(std::string_view& rest, WebLogFields& fields) {
  std::string_view request;
  if (!take_quoted(rest, request)) return false;
  fields[kMethod] = or_dash(take_word(request));
  const size_t last_space = request.rfind(' ');
  const bool has_protocol = last_space != kNowhere && request.substr(last_space).starts_with(" HTTP/");
  fields[kPath] = or_dash(trim_blanks(has_protocol ? request.substr(0, last_space) : request));
  return true;
}

bool take_response(std::string_view& rest, WebLogFields& fields) {
  fields[kStatus] = take_word(rest);
  fields[kBytes] = take_word(rest);
  if (fields[kBytes] == "-") fields[kBytes] = "0";
  return (is_status(fields[kStatus]) || fields[kStatus] == "-") && is_digits(fields[kBytes]);
}

bool take_referrer(std::string_view& rest, WebLogFields& fields) {
  std::string_view referrer;
  if (rest.starts_with('"') && !take_quoted(rest, referrer)) return false;
  fields[kReferrer] = or_dash(referrer);
  return true;
}

std::string_view take_agent(std::string_view& rest) {
  std::string_view agent;
  if (rest.starts_with('"') && !take_quoted(rest, agent)) agent = rest.substr(1);
  return or_dash(agent);
}

}  // namespace

bool split_web_log(std::string_view line, size_t needed, WebLogFields& fields) {
  step_over(line, 0);
  if (!take_client_and_time(line, fields)) return false;
  if (needed > kMethod && !take_request(line, fields)) return false;
  if (needed > kStatus && !take_response(line, fields)) return false;
  if (needed > kReferrer && !take_referrer(line, fields)) return false;
  if (needed > kAgent) fields[kAgent] = take_agent(line);
  return true;
}

}  // namespace millrace
