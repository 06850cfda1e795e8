freebody_tests(io USES freebody_io)
