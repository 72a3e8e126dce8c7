fmt_dep = dependency('fmt')
json_dep = dependency('nlohmann_json')
threads_dep = dependency('threads')
xxhash_dep = dependency('libxxhash')
program_options_dep = dependency('boost', modules: ['program_options'], static: true)

base_lib = static_library(
  'base',
  files(
    'base/console.cpp',
    'base/error.cpp',
    'base/file.cpp',
    'base/machine.cpp',
    'base/options.cpp',
    'base/program.cpp',
    'base/quantity.cpp',
    'base/staged_folder.cpp',
    'base/stop.cpp',
  ),
  include_directories: source_root,
  dependencies: [fmt_dep, threads_dep, program_options_dep],
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: source_root,
  dependencies: [fmt_dep, threads_dep],
)

subdir('input')

spec_lib = static_library('spec', files('jobs/spec.cpp'), dependencies: base_dep)
spec_dep = declare_dependency(link_with: spec_lib, dependencies: base_dep)
