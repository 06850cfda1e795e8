freebody_tests(elements USES freebody_io)
