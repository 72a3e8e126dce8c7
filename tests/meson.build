gtest_dep = [dependency('gtest', main: true), dependency('gmock')]

# Test code is not worth optimising: it compiles in a third of the time without.
test_options = ['optimization=0']
test_support = static_library(
  'test_support',
  files('support/process.cpp', 'support/temp_folder.cpp'),
  dependencies: [base_dep, gtest_dep],
  override_options: test_options,
  build_by_default: false,
)

# Each folder adds {name: {'sources': files, 'dependencies': list, 'threaded': whether TSan should run it}}.
test_programs = {}
subdir('engine')
subdir('engine/input')
subdir('engine/stage')
subdir('generator')
subdir('bench/reference')
subdir('bench/validate')
subdir('bench/report')
subdir('bench/sweep')
subdir('spark')

# Only `tools/test --spark` needs Java.
add_test_setup('plain', exclude_suites: ['spark'], is_default: true)
add_test_setup('spark')

foreach name, program : test_programs
  test(
    name,
    executable(
      name + '_test',
      program['sources'],
      dependencies: [base_dep, gtest_dep, program.get('dependencies', [])],
      link_with: test_support,
      override_options: test_options,
      build_by_default: false,
    ),
    env: {'MILLRACE': millrace.full_path(), 'MILLRACE_SOURCE': meson.project_source_root()},
    depends: [millrace, program.get('depends', [])],
    suite: program.get('threaded', false) ? ['threaded'] : program.get('suite', []),
    timeout: 900,
  )
endforeach
