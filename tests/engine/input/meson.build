test_programs += {
  'input': {
    'sources': files(
      '../../fuzz/scan_comparison.cpp',
      'cases_test.cpp',
      'line_numbers_test.cpp',
      'rules_test.cpp',
      'scanner_agreement_test.cpp',
      'spellings_test.cpp',
      'text_stream_test.cpp',
    ),
    'dependencies': [engine_dep, json_dep],
  },
}
