test_programs += {'reference': {'sources': files('reference_test.cpp')}}
