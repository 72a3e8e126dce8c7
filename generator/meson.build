built_ins = ''
foreach name : ['flow', 'flow-short', 'access', 'apache', 'call']
  built_ins += 'BuiltIn{"' + name + '", R"toml(' + import('fs').read('datasets' / name + '.toml') + ')toml"},\n'
endforeach
configure_file(input: 'built_in.h.in', output: 'built_in.h', configuration: {'BUILT_INS': built_ins})

generator_lib = static_library(
  'generator',
  files(
    'columns/cells.cpp',
    'columns/choice.cpp',
    'columns/column.cpp',
    'columns/composite.cpp',
    'columns/key.cpp',
    'columns/numbers.cpp',
    'columns/spelling.cpp',
    'columns/timestamp.cpp',
    'columns/traits.cpp',
    'compressor.cpp',
    'damage.cpp',
    'description.cpp',
    'digest.cpp',
    'generate.cpp',
    'in_order.cpp',
    'job.cpp',
    'manifest.cpp',
    'random/distribution.cpp',
    'random/portable_math.cpp',
    'random/weighted_pick.cpp',
    'row_maker.cpp',
    'setting.cpp',
    'table.cpp',
    'tally.cpp',
    'writer.cpp',
  ),
  # A fused multiply-add rounds differently, and the data must be the same on every processor. The hot loops are a few
  # instructions each, so unrolling pays.
  cpp_args: ['-ffp-contract=off', '-funroll-loops'],
  dependencies: [
    base_dep,
    json_dep,
    dependency('libdeflate', static: true),
    dependency('libzstd', static: true),
    # Used header-only, so without the flags for its shared library.
    dependency('tomlplusplus').partial_dependency(includes: true),
  ],
)
generator_dep = declare_dependency(link_with: generator_lib, dependencies: base_dep)
