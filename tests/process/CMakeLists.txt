# These start the real programs, work the app through a Qt input plugin, and kill them.
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Test)
if(NOT MSVC)
  add_compile_options(-O0)
endif()

add_library(test_hand MODULE hand/hand.cpp)
set_target_properties(test_hand PROPERTIES AUTOMOC ON LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/generic)
target_include_directories(test_hand PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_hand PRIVATE Qt6::Widgets Qt6::Test)

add_custom_command(OUTPUT de_DE.UTF-8/LC_NUMERIC COMMAND localedef -i de_DE -f UTF-8 ./de_DE.UTF-8)
add_custom_target(german_locale DEPENDS de_DE.UTF-8/LC_NUMERIC)

add_subdirectory(cases)
