project(
  'millrace',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2'],
)

add_project_arguments('-DMILLRACE_VERSION="@0@"'.format(meson.project_version()), language: 'cpp')
if meson.get_compiler('cpp').get_id() == 'gcc'
  # GCC 12 warns of overlap in every "literal" + std::string.
  add_project_arguments('-Wno-restrict', language: 'cpp')
endif
source_root = include_directories('.', 'engine/include')

subdir('engine')
subdir('generator')
subdir('bench')
subdir('tools')
if get_option('tests')
  subdir('tests')
  subdir('bench/micro')
endif
