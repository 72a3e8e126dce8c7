test_programs += {'stage': {'sources': files('stage_test.cpp')}}
