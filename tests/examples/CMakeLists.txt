freebody_tests(examples USES freebody::freebody freebody_io)
