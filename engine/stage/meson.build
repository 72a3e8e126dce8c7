stage_lib = static_library(
  'stage',
  files(
    'driver.cpp',
    'frames.cpp',
    'job.cpp',
    'map_task.cpp',
    'parcels.cpp',
    'reduce_task.cpp',
    'shared_output.cpp',
    'shares.cpp',
    'shipping.cpp',
  ),
  dependencies: [engine_dep, xxhash_dep.partial_dependency(compile_args: true)],
)
stage_dep = declare_dependency(link_with: stage_lib, dependencies: engine_dep)
