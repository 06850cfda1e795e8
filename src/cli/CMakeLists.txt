file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(freebody-cli ${sources})
# <windows.h> must not reach the other files.
set_source_files_properties(console.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(freebody-cli PRIVATE freebody_io Threads::Threads CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(freebody-cli PRIVATE FREEBODY_VERSION="${PROJECT_VERSION}")
