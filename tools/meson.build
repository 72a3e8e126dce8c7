millrace = executable(
  'millrace',
  files(
    'cli/compare.cpp',
    'cli/generate.cpp',
    'cli/main.cpp',
    'cli/reference.cpp',
    'cli/report.cpp',
    'cli/run.cpp',
    'cli/stage.cpp',
    'cli/sweep.cpp',
    'cli/validate.cpp',
    'spark/shards.cpp',
  ),
  dependencies: [stage_dep, generator_dep, reference_dep, validate_dep, sweep_dep],
  install: true,
)
install_data('spark/millrace_spark.py', install_dir: get_option('datadir') / 'millrace')

word_count = executable('word_count', '../docs/examples/word_count.cpp', dependencies: engine_dep)
