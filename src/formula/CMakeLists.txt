freebody_layer(formula USES freebody_numerics PRIVATE muparser::muparser $<BUILD_INTERFACE:FastFloat::fast_float>)
