find_package(benchmark REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

add_executable(app_benchmarks app_benchmarks.cpp measured_window.cpp)
set_target_properties(app_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(app_benchmarks PRIVATE freebody_app benchmark::benchmark)
