# scripts/fuzz runs these.
function(freebody_fuzzer name layer)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  set_target_properties(${name}_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_fuzzer PRIVATE ${layer} -fsanitize=fuzzer)
endfunction()

freebody_fuzzer(formula freebody_formula)
freebody_fuzzer(world freebody_io)
