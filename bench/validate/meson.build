validate_lib = static_library(
  'validate',
  files(
    'answer_line.cpp',
    'dataset.cpp',
    'dressed_line.cpp',
    'findings.cpp',
    'grading.cpp',
    'match.cpp',
    'output.cpp',
    'repeats.cpp',
    'right_answer.cpp',
    'survey.cpp',
    'validate.cpp',
    'verdict.cpp',
    'wording.cpp',
  ),
  dependencies: [spec_dep, input_dep, generator_dep, reference_dep],
)
validate_dep = declare_dependency(link_with: validate_lib, dependencies: [spec_dep, generator_dep])
