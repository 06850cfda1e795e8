if(NOT MSVC)
  add_compile_options(-fno-math-errno)
endif()

freebody_layer(numerics PRIVATE Eigen3::Eigen Boost::headers)
