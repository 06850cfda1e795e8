freebody_tests(process USES freebody_io Qt6::Core)
target_compile_definitions(process_tests PRIVATE FREEBODY_APP="$<TARGET_FILE:freebody>"
                                                 FREEBODY_CLI="$<TARGET_FILE:freebody-cli>"
                                                 FREEBODY_PLUGINS_AND_LOCALES="${CMAKE_CURRENT_BINARY_DIR}/..")
add_dependencies(process_tests freebody freebody-cli test_hand german_locale)
