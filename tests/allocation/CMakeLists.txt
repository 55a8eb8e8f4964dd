# A program of its own, because it replaces operator new.
surefoot_add_tests(allocation surefoot_presentation)
