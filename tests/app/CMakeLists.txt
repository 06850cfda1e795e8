find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Test)
freebody_compile_quickly()

set(CMAKE_AUTOMOC ON)
if(FREEBODY_SANITIZED)
  freebody_tests(app LABEL touch FOLDERS support input USES freebody_app Qt6::Test)
  return()
endif()
freebody_tests(app LABEL touch FILTER -Figure.* USES freebody_app Qt6::Test)
gtest_discover_tests(app_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST TEST_FILTER Figure.*
                     PROPERTIES LABELS figure)
target_precompile_headers(app_tests PRIVATE <QtWidgets> <QTest> <gtest/gtest.h>)
target_compile_definitions(app_tests PRIVATE FREEBODY_APP="$<TARGET_FILE:freebody>"
                                             FREEBODY_CLI="$<TARGET_FILE:freebody-cli>")
add_dependencies(app_tests freebody freebody-cli)
