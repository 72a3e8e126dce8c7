codec_deps = [
  dependency('libisal'),
  dependency('libzstd', static: true),
  meson.get_compiler('cpp').find_library('bz2', static: true),
]

input_lib = static_library(
  'input',
  files(
    'bad_lines.cpp',
    'codec.cpp',
    'default_layout.cpp',
    'fields.cpp',
    'header.cpp',
    'layout.cpp',
    'line_parser.cpp',
    'named_layout.cpp',
    'numbers.cpp',
    'opening.cpp',
    'separator.cpp',
    'settle.cpp',
    'shapes.cpp',
    'sources.cpp',
    'table.cpp',
    'text_stream.cpp',
    'wanted_fields.cpp',
    'web_log.cpp',
  ),
  dependencies: [base_dep, codec_deps],
)
input_dep = declare_dependency(link_with: input_lib, dependencies: base_dep)
