freebody_tests(analysis USES freebody_io nlohmann_json::nlohmann_json)
# The time goes in the engine, and these compile far faster unoptimised.
if(NOT MSVC)
  target_compile_options(analysis_tests PRIVATE -O0)
endif()
