if(NOT MSVC)
  add_compile_options(-fno-math-errno)
endif()

freebody_layer(engine USES freebody_model $<BUILD_INTERFACE:Boost::headers> PRIVATE Eigen3::Eigen)
