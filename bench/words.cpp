#include "bench/words.h"

#include <algorithm>
#include <cctype>

#include "engine/base/error.h"

namespace millrace::bench {

// Boost's split_unix lets either kind of quote close the other and refuses "\t", which breaks most awk programs.
Arguments split_words(std::string_view text) {
  Arguments words;
  bool in_word = false;
  char open_quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (open_quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    const bool escapes =
        c == '\\' && i + 1 < text.size() &&
        (open_quote == 0 || (open_quote == '"' && std::string_view("\"\\$`").find(text[i + 1]) != text.npos));
    if (escapes) {
      words.back() += text[++i];
    } else if (open_quote == 0 ? c == '\'' || c == '"' : c == open_quote) {
      open_quote = open_quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (open_quote != 0) fail("{} has a quote that is never closed; close it", quote(text));
  return words;
}

std::string join_words(const Arguments& words) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("%+-./:=@_,{}").find(static_cast<char>(c)) != std::string_view::npos;
  };
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += ' ';
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
      text += word;
      continue;
    }
    text += '\'';
    for (const char c : word) text += c == '\'' ? "'\\''" : std::string(1, c);
    text += '\'';
  }
  return text;
}

}  // namespace millrace::bench
