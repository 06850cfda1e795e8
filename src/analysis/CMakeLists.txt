freebody_layer(analysis USES freebody_compile PRIVATE Eigen3::Eigen Boost::headers Threads::Threads)
