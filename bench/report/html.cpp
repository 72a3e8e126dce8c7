#include <nlohmann/json.hpp>

#include "bench/report/assets.h"
#include "bench/report/document.h"
#include "engine/base/error.h"

namespace millrace::bench {

// JSON has no infinity, so a missing bound becomes null.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Estimate, value, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Series, name, points, is_guide)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Chart, kind, title, label_axis, value_axis, unit, labels, series, stressed)

namespace {

// Safe between tags and inside an attribute's single quotes.
std::string html_text(std::string_view text) {
  std::string safe;
  for (const char c : escape(text)) {
    safe += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : c == '\'' ? "&#39;" : std::string(1, c);
  }
  return safe;
}

std::string html_table(const Table& table) {
  const auto cell = [&](std::string_view tag, size_t column, const std::string& text) {
    return fmt::format("<{0}{1}>{2}</{0}>", tag, table.columns[column].is_number ? " class='number'" : "",
                       html_text(text));
  };
  std::string html = fmt::format("<h2>{}</h2>\n<div class='scroll'><table>\n<tr>", html_text(table.title));
  for (size_t i = 0; i < table.columns.size(); ++i) html += cell("th", i, table.columns[i].title);
  for (const auto& row : table.rows) {
    html += "</tr>\n<tr>";
    for (size_t i = 0; i < row.size(); ++i) html += cell("td", i, row[i]);
  }
  return html + "</tr>\n</table></div>\n";
}

std::string html_figure(const Chart& chart) {
  const std::string json = nlohmann::json(chart).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  return fmt::format(
      "<figure data-chart='{0}'><figcaption>{1}</figcaption>"
      "<div><canvas role='img' aria-label='{1}'></canvas></div></figure>\n",
      html_text(json), html_text(chart.title));
}

}  // namespace

std::string to_html(const Document& document) {
  std::string html = fmt::format(
      "<!doctype html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
      "<title>{0}</title>\n<style>\n{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n<section id='findings'>\n",
      html_text(document.title), kPageStyle);
  for (const std::string& line : document.findings) html += fmt::format("<p>{}</p>\n", html_text(line));
  for (const std::string& line : document.cautions) html += fmt::format("<p class='caution'>{}</p>\n", html_text(line));
  html += "</section>\n<section id='charts'>\n";
  for (const Chart& chart : document.charts) html += html_figure(chart);
  html += "</section>\n<section id='tables'>\n";
  for (const Table& table : document.tables) html += html_table(without_empty_columns(table));
  html += "</section>\n<section id='appendix'>\n";
  for (const Table& table : document.appendix) html += html_table(without_empty_columns(table));
  return html + fmt::format("</section>\n<script>\n{}\n</script>\n<script>\n{}</script>\n</body>\n</html>\n",
                            kChartLibrary, kPageScript);
}

}  // namespace millrace::bench
