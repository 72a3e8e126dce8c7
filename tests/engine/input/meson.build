test_programs += {
  'input': {
    'sources': files('cases_test.cpp', 'rules_test.cpp', 'text_stream_test.cpp'),
    'dependencies': [input_dep, json_dep],
  },
}
