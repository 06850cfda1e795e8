find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

set(check Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check --cli $<TARGET_FILE:freebody-cli>)
add_test(NAME docs/pages COMMAND ${check})
add_test(NAME docs/checker COMMAND ${check} --self-test)
set_tests_properties(docs/pages docs/checker PROPERTIES LABELS docs)
