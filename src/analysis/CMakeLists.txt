freebody_layer(analysis USES freebody_elements PRIVATE Eigen3::Eigen Boost::headers Threads::Threads)
