trial_jobs = executable(
  'trial_jobs',
  'library/trial_jobs.cpp',
  dependencies: engine_dep,
  override_options: ['optimization=1'],
  build_by_default: false,
)
engine_support = static_library(
  'engine_support',
  files('support.cpp'),
  dependencies: [base_dep, gtest_dep],
  override_options: test_options,
  build_by_default: false,
)
engine_support_dep = declare_dependency(link_with: [engine_support, test_support])

test_programs += {
  'base': {'sources': files('base/system_test.cpp', 'base/text_test.cpp')},
  'engine': {
    'sources': files('answers_test.cpp', 'kills_test.cpp', 'library/library_test.cpp', 'shuffle/runs_test.cpp'),
    'dependencies': [engine_support_dep, engine_dep],
    'depends': [trial_jobs, word_count],
    'threaded': true,
  },
  'endings': {
    'sources': files('endings_test.cpp', 'limits_test.cpp', 'memory_test.cpp'),
    'dependencies': engine_support_dep,
    'depends': [trial_jobs],
  },
}
