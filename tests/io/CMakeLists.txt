freebody_tests(io USES freebody_io Qt6::Core)
