find_package(benchmark REQUIRED)

add_subdirectory(engine)
if(FREEBODY_APP AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/app)
  add_subdirectory(app)
endif()
