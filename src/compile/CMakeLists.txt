freebody_layer(compile USES freebody_elements PRIVATE Eigen3::Eigen)
