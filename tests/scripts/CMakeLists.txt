find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

foreach(script include_order windows_macros)
  add_test(NAME scripts/${script} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.py)
  set_tests_properties(scripts/${script} PROPERTIES LABELS scripts)
endforeach()
