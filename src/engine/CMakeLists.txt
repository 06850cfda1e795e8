if(NOT MSVC)
  add_compile_options(-fno-math-errno)
endif()

freebody_layer(engine USES freebody_model PRIVATE Eigen3::Eigen Boost::headers)
