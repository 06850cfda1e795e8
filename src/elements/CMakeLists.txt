if(NOT MSVC)
  add_compile_options(-fno-math-errno)
endif()

freebody_layer(elements USES freebody_engine PRIVATE Eigen3::Eigen)
