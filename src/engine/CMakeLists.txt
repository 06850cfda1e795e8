find_package(hwy 1.0 REQUIRED CONFIG)
if(NOT MSVC)
  add_compile_options(-fno-math-errno)
endif()

freebody_layer(engine USES freebody_model PRIVATE Eigen3::Eigen Boost::headers hwy::hwy Threads::Threads)
