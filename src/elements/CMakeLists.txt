freebody_layer(elements USES freebody_engine)
