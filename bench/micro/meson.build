benchmark_dep = dependency('benchmark')
benchmark_main_dep = meson.get_compiler('cpp').find_library('benchmark_main')

benchmark_support = static_library(
  'benchmark_support',
  'support.cpp',
  dependencies: [engine_dep, generator_dep, benchmark_dep],
  link_with: test_support,
  build_by_default: false,
)

# NAME_benchmark.cpp, and the libraries that it measures.
benchmark_programs = {
  'combine': [engine_dep],
  'generate': [generator_dep],
  'grid': [engine_dep],
  'output': [engine_dep],
  'scan': [engine_dep],
  'validate': [validate_dep, reference_dep],
}

foreach name, libraries : benchmark_programs
  benchmark(
    name,
    executable(
      name + '_benchmark',
      name + '_benchmark.cpp',
      dependencies: [libraries, benchmark_dep, benchmark_main_dep],
      link_with: benchmark_support,
      build_by_default: false,
    ),
    args: '--benchmark_min_time=0.1',
    timeout: 900,
  )
endforeach
