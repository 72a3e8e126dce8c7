#pragma once

#include <string>
#include <vector>

#include "bench/report/statistics.h"

// A report's content as plain text and numbers. Only the renderers know a format, so only they escape.
namespace millrace::bench {

struct Column {
  std::string title;
  bool is_number = false;
};

// A column with no text in any row is left out.
struct Table {
  std::string title;
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
};

struct Series {
  std::string name;
  std::vector<Estimate> points;  // one for each label; a value of 0 is a gap
  bool is_guide = false;         // drawn as a dashed line
};

struct Chart {
  std::string kind;  // "lines" (its labels are numbers), "columns", "bars" or "stacked"
  std::string title;
  std::string label_axis;
  std::string value_axis;
  std::string unit;  // "s", "x", "B/s" or empty
  std::vector<std::string> labels = {};
  std::vector<Series> series = {};
  std::vector<bool> stressed = {};  // by label: bars that stand out from the rest
};

struct Document {
  std::string title;
  std::vector<std::string> findings;
  std::vector<std::string> cautions;
  std::vector<Chart> charts;
  std::vector<Table> tables;
  std::vector<Table> appendix;  // not shown on a terminal
};

Table without_empty_columns(const Table& table);

void print_document(const Document& document);
std::string to_markdown(const Document& document);
std::string to_html(const Document& document);

std::string format_seconds(double seconds);  // 1.23 s, 45.6 ms
std::string format_ratio(double ratio);      // 1.23x; nothing for 0
// "LOW to HIGH"; nothing without bounds.
std::string format_interval(const Estimate& estimate, std::string (*format)(double));

}  // namespace millrace::bench
