find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# One test for each world here. `check` fails for a world that answers.json does not list.
file(GLOB worlds CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.freebody)
foreach(world IN LISTS worlds)
  cmake_path(REMOVE_EXTENSION world OUTPUT_VARIABLE problem)
  add_test(NAME problems/${problem}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check ${problem} --cli $<TARGET_FILE:freebody-cli>
                   --seconds 60)
endforeach()
