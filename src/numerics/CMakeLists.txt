if(NOT MSVC)
  add_compile_options(-fno-math-errno)
endif()

freebody_layer(numerics PRIVATE Boost::headers Eigen3::Eigen)
