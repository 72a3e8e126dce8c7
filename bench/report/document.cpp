#include "bench/report/document.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/console.h"
#include "engine/base/error.h"
#include "engine/base/program.h"

namespace millrace::bench {
namespace {

using Escape = std::string (*)(std::string_view);

std::string markdown_text(std::string_view text) {
  std::string safe;
  for (const char c : escape(text)) {
    if (c == '<' || c == '>' || c == '&') {
      safe += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
      continue;
    }
    if (std::string_view("\\`*_[]|#~$!").find(c) != std::string_view::npos) safe += '\\';
    safe += c;
  }
  return safe;
}

// The titles, then the rows, with every cell padded to the width of its column.
std::vector<std::vector<std::string>> aligned(const Table& table, Escape escape_cell) {
  std::vector<std::vector<std::string>> lines(1);
  for (const Column& column : table.columns) lines.front().push_back(column.title);
  lines.insert(lines.end(), table.rows.begin(), table.rows.end());
  for (size_t i = 0; i < table.columns.size(); ++i) {
    size_t width = 0;
    for (auto& line : lines) {
      line[i] = escape_cell(line[i]);
      // One long cell, such as a command, should not widen every line.
      if (line[i].size() <= 60) width = std::max(width, line[i].size());
    }
    for (auto& line : lines) {
      line[i] =
          table.columns[i].is_number ? fmt::format("{:>{}}", line[i], width) : fmt::format("{:<{}}", line[i], width);
    }
  }
  return lines;
}

std::string markdown_table(const Table& table) {
  const auto lines = aligned(table, markdown_text);
  std::string text = fmt::format("\n## {}\n\n", markdown_text(table.title));
  for (const auto& line : lines) {
    text += fmt::format("| {} |\n", fmt::join(line, " | "));
    if (&line != &lines.front()) continue;
    for (const Column& column : table.columns) text += column.is_number ? "| ---: " : "| --- ";
    text += "|\n";
  }
  return text;
}

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

}  // namespace

Table without_empty_columns(const Table& table) {
  Table kept{table.title, {}, std::vector<std::vector<std::string>>(table.rows.size())};
  for (size_t i = 0; i < table.columns.size(); ++i) {
    if (std::ranges::all_of(table.rows, [&](const auto& row) { return row[i].empty(); })) continue;
    kept.columns.push_back(table.columns[i]);
    for (size_t row = 0; row < table.rows.size(); ++row) kept.rows[row].push_back(table.rows[row][i]);
  }
  return kept;
}

// The findings come last, where the eye rests when a command ends.
void print_document(const Document& document) {
  std::string text;
  for (const Table& table : document.tables) {
    text += escape(table.title) + "\n";
    for (const auto& cells : aligned(without_empty_columns(table), escape)) {
      const std::string line = fmt::format("  {}", fmt::join(cells, "  "));
      text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    text += "\n";
  }
  for (const auto* lines : {&document.findings, &document.cautions}) {
    for (const std::string& line : *lines) text += escape(line) + "\n";
  }
  try {
    print(text);
  } catch (const Finished&) {
    return;  // A reader that has gone must not turn a bad verdict's exit status into 0.
  }
}

std::string to_markdown(const Document& document) {
  std::string text = fmt::format("# {}\n", markdown_text(document.title));
  for (const auto* lines : {&document.findings, &document.cautions}) {
    for (const std::string& line : *lines) text += fmt::format("\n{}\n", markdown_text(line));
  }
  for (const auto* tables : {&document.tables, &document.appendix}) {
    for (const Table& table : *tables) text += markdown_table(without_empty_columns(table));
  }
  return text;
}

std::string format_seconds(double seconds) {
  return seconds < 0.9995 ? three_digits(seconds * 1000) + " ms" : three_digits(seconds) + " s";
}

std::string format_ratio(double ratio) { return ratio > 0 ? three_digits(ratio) + "x" : ""; }

std::string format_interval(const Estimate& estimate, std::string (*format)(double)) {
  return estimate.is_bounded() && estimate.low > 0 ? format(estimate.low) + " to " + format(estimate.high) : "";
}

}  // namespace millrace::bench
