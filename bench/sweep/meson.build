suites_folder = get_option('datadir') / 'millrace' / 'suites'
spark_link = 'peers/spark/millrace_spark.py'  # would dangle
install_subdir('../suites', install_dir: suites_folder, strip_directory: true, exclude_files: [spark_link])
install_data('../../tools/spark/millrace_spark.py', install_dir: suites_folder / 'peers' / 'spark')

# Apart, so that the checkout's path is compiled into one small file.
host_lib = static_library(
  'sweep_host',
  files('host.cpp'),
  cpp_args: [
    '-DMILLRACE_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    '-DMILLRACE_SUITES_FROM_PROGRAM="@0@"'.format('..' / suites_folder),
  ],
  dependencies: base_dep,
  override_options: harness_options,
)

sweep_dependencies = [report_dep, validate_dep, generator_dep, engine_dep]
sweep_lib = static_library(
  'sweep',
  files(
    'files.cpp',
    'option_list.cpp',
    'placeholders.cpp',
    'plan.cpp',
    'process_tree.cpp',
    'request.cpp',
    'results_folder.cpp',
    'rounds.cpp',
    'staged_input.cpp',
    'suite.cpp',
    'sweep.cpp',
    'timed_run.cpp',
  ),
  link_whole: host_lib,
  dependencies: [sweep_dependencies, dependency('libxxhash', static: true)],
  override_options: harness_options,
)
sweep_dep = declare_dependency(link_with: sweep_lib, dependencies: sweep_dependencies)
