# scripts/fuzz runs these. As tests, each reads the example worlds once.
add_custom_target(fuzzers)
function(freebody_fuzzer name layer)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  set_target_properties(${name}_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_fuzzer PRIVATE ${layer} -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzzer)
  add_test(NAME fuzz/${name} COMMAND ${name}_fuzzer -runs=0 ${PROJECT_SOURCE_DIR}/examples)
  set_tests_properties(fuzz/${name} PROPERTIES LABELS fuzz)
endfunction()

freebody_fuzzer(formula freebody_formula)
freebody_fuzzer(world freebody_io)
