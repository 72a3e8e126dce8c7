generator_lib = static_library(
  'generator',
  files('digest.cpp', 'manifest.cpp'),
  dependencies: [base_dep, json_dep],
)
generator_dep = declare_dependency(link_with: generator_lib, dependencies: base_dep)
