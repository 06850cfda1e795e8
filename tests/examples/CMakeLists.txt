freebody_tests(examples USES freebody::freebody freebody_io)
# The time goes in the engine, and these compile far faster unoptimised.
if(NOT MSVC)
  target_compile_options(examples_tests PRIVATE -O0)
endif()
