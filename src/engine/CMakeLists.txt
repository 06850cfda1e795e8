freebody_layer(engine USES freebody_model PRIVATE Eigen3::Eigen Boost::headers)
