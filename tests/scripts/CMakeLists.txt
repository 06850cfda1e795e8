find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME scripts/include_order COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/include_order_test.py)
set_tests_properties(scripts/include_order PROPERTIES LABELS scripts)
