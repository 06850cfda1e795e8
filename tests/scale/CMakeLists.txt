find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
add_executable(scale_benchmark EXCLUDE_FROM_ALL scale_benchmark.cpp)
target_include_directories(scale_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(scale_benchmark PRIVATE freebody_app)
