find_package(GTest REQUIRED)
include(GoogleTest)

# One test program from every source under the calling folder.
function(freebody_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "USES")
  if(NOT arg_LABEL)
    set(arg_LABEL ${name})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE ${arg_USES} GTest::gtest_main)
  # Tests run in the source folder and name their files from there.
  gtest_discover_tests(${name}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES LABELS ${arg_LABEL})
endfunction()

add_subdirectory(formula)
add_subdirectory(examples)
add_subdirectory(io)
add_subdirectory(api)
add_subdirectory(cli)
add_subdirectory(problems)
if(FREEBODY_APP)
  add_subdirectory(app)
endif()
