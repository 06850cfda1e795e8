find_package(benchmark REQUIRED)

include_directories(${PROJECT_SOURCE_DIR}/tests)
add_subdirectory(engine)
if(FREEBODY_APP)
  add_subdirectory(app)
endif()
