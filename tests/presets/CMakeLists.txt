surefoot_add_tests(presets)
