find_package(benchmark REQUIRED)

add_subdirectory(engine)
if(FREEBODY_APP)
  add_subdirectory(app)
endif()
