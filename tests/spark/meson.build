test_programs += {'spark': {'sources': files('spark_test.cpp'), 'suite': ['spark']}}
