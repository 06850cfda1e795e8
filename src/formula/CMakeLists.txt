freebody_layer(formula PRIVATE muparser::muparser)
