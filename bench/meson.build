subdir('reference')
subdir('validate')
subdir('report')
subdir('sweep')
