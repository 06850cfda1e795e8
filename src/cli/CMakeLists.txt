file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(freebody-cli ${sources})
target_link_libraries(freebody-cli PRIVATE freebody_io Threads::Threads CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(freebody-cli PRIVATE FREEBODY_VERSION="${PROJECT_VERSION}")
