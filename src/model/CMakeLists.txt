freebody_layer(model USES freebody_geometry)
