find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

add_executable(app_benchmarks app_benchmarks.cpp measured_window.cpp)
target_link_libraries(app_benchmarks PRIVATE freebody_app benchmark::benchmark)
