surefoot_add_tests(crowd)
