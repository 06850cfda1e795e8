if(NOT MSVC)
  add_compile_options(-fno-math-errno)
endif()

freebody_layer(geometry USES freebody_numerics freebody_formula PRIVATE Boost::headers)
