freebody_tests(model USES freebody_io)
