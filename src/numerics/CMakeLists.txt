if(NOT MSVC)
  add_compile_options(-fno-math-errno $<$<CXX_COMPILER_ID:GNU>:-fcx-limited-range>)
endif()

freebody_layer(numerics PRIVATE Boost::headers Eigen3::Eigen)
