test_programs += {
  'sweep': {
    'sources': files('ending_test.cpp', 'suite_test.cpp', 'sweep_test.cpp', 'timed_run_test.cpp'),
    'dependencies': sweep_dep,
  },
}
