freebody_tests(cli USES freebody_io Qt6::Core nlohmann_json::nlohmann_json)
add_dependencies(cli_tests freebody-cli)
target_compile_definitions(cli_tests PRIVATE FREEBODY_CLI="$<TARGET_FILE:freebody-cli>")
