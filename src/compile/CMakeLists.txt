freebody_layer(compile USES freebody_elements)
