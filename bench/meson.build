subdir('reference')
subdir('validate')
subdir('sweep')
