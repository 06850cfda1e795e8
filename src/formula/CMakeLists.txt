freebody_layer(formula USES freebody_numerics PRIVATE muparser::muparser)
