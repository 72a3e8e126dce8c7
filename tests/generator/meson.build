test_programs += {
  'generator': {
    'sources': files(
      'columns_test.cpp',
      'dataset_test.cpp',
      'description_test.cpp',
      'digest_test.cpp',
      'distribution_test.cpp',
      'faults_test.cpp',
      'support.cpp',
    ),
    'dependencies': [generator_dep],
    'threaded': true,
  },
}
