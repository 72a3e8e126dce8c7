benchmark_dep = dependency('benchmark')
benchmark_main_dep = meson.get_compiler('cpp').find_library('benchmark_main')

# NAME_benchmark.cpp, and the libraries that it measures.
benchmark_programs = {
  'generate': [generator_dep],
  'validate': [validate_dep, reference_dep],
}

foreach name, libraries : benchmark_programs
  benchmark(
    name,
    executable(
      name + '_benchmark',
      name + '_benchmark.cpp',
      dependencies: [libraries, benchmark_dep, benchmark_main_dep],
      link_with: test_support,
      build_by_default: false,
    ),
    timeout: 900,
  )
endforeach
