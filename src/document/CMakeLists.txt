# It spends its time inside the engine, so it is compiled for a quick build.
if(NOT MSVC)
  add_compile_options(-O1)
endif()
set(CMAKE_AUTOMOC ON)

freebody_layer(document USES freebody_io Qt6::Core)
