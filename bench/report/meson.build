fs = import('fs')
assets = configure_file(
  input: 'assets.cpp.in',
  output: 'assets.cpp',
  configuration: {
    'CHART_LIBRARY': fs.read(get_option('chart_js')),
    'PAGE_SCRIPT': fs.read('page.js'),
    'PAGE_STYLE': fs.read('page.css'),
  },
)

# No per-record work is done in reports or sweeps, and they compile in half the time this way.
harness_options = ['optimization=1']
report_lib = static_library(
  'report',
  assets,
  files(
    '../words.cpp',
    'analysis.cpp',
    'charts.cpp',
    'compare.cpp',
    'document.cpp',
    'findings.cpp',
    'html.cpp',
    'report.cpp',
    'results.cpp',
    'spreadsheet.cpp',
    'statistics.cpp',
  ),
  dependencies: [base_dep, json_dep],
  override_options: harness_options,
)
report_dep = declare_dependency(link_with: report_lib, dependencies: base_dep)
