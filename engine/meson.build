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

# Highway 1.0 builds its VBMI2 target only when asked. SSSE3 adds build time and serves no CPU in use.
highway_dep = declare_dependency(
  dependencies: [dependency('libhwy'), dependency('libhwy-contrib')],
  compile_args: ['-DHWY_WANT_AVX3_DL', '-DHWY_DISABLED_TARGETS=HWY_SSSE3'],
)

engine_lib = static_library(
  'engine',
  files(
    'base/region.cpp',
    'base/vector_target.cpp',
    'combine/combiner.cpp',
    'combine/flags.cpp',
    'combine/key.cpp',
    'combine/lists.cpp',
    'combine/table.cpp',
    'input/chunks.cpp',
    'input/scan_window.cpp',
    'input/scanner.cpp',
    'jobs/built_in.cpp',
    'jobs/group.cpp',
    'reduce/line_router.cpp',
    'reduce/line_writer.cpp',
    'reduce/output.cpp',
    'reduce/part_files.cpp',
    'reduce/range_plan.cpp',
    'reduce/range_sorter.cpp',
    'reduce/reducer.cpp',
    'run/command.cpp',
    'run/input_ledger.cpp',
    'run/job_worker.cpp',
    'run/map_phase.cpp',
    'run/map_worker.cpp',
    'run/reduce_phase.cpp',
    'run/report.cpp',
    'run/run.cpp',
    'run/settings.cpp',
    'run/splitter.cpp',
    'run/write_phase.cpp',
    'shuffle/pair_codec.cpp',
    'shuffle/partitioner.cpp',
    'shuffle/runs.cpp',
    'shuffle/store.cpp',
    'workers/pool.cpp',
    'workers/worker_process.cpp',
  ),
  # The hot loops are a few instructions each.
  cpp_args: '-funroll-loops',
  dependencies: [spec_dep, input_dep, highway_dep, xxhash_dep.partial_dependency(compile_args: true)],
)
engine_dep = declare_dependency(link_with: engine_lib, dependencies: [spec_dep, input_dep, highway_dep])

# All that a user's own job links with, as one archive.
public_lib = static_library('millrace', link_whole: [engine_lib, spec_lib, input_lib, base_lib], install: true)
install_subdir('include/millrace', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  name: 'millrace',
  description: 'MapReduce jobs on worker processes',
  libraries: ['-L${libdir}', '-lmillrace', '-lboost_program_options', '-lbz2', '-pthread'],
  requires: ['fmt', 'libhwy', 'libhwy-contrib', 'libisal', 'libzstd'],
)

subdir('stage')
