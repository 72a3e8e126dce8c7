test_programs += {
  'report': {
    'sources': files('report_test.cpp', 'statistics_test.cpp'),
    'dependencies': report_dep,
  },
}
