find_package(hwy 1.0 REQUIRED CONFIG)
if(NOT MSVC)
  add_compile_options(-fno-math-errno)
endif()

freebody_layer(elements USES freebody_engine PRIVATE Boost::headers Eigen3::Eigen hwy::hwy Threads::Threads)
