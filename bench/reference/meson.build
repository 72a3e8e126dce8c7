reference_lib = static_library(
  'reference',
  files('answer.cpp', 'arrange.cpp', 'job.cpp'),
  dependencies: [spec_dep, input_dep],
)
reference_dep = declare_dependency(link_with: reference_lib, dependencies: [spec_dep, input_dep])
