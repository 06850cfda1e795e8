freebody_tests(elements USES freebody_io)
# The time goes in the engine, and these compile far faster unoptimised.
if(NOT MSVC)
  target_compile_options(elements_tests PRIVATE -O0)
endif()
