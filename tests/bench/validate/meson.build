test_programs += {
  'validate': {
    'sources': files('command_test.cpp', 'faults_test.cpp', 'spelling_test.cpp'),
    'dependencies': validate_dep,
    'threaded': true,
  },
}
