freebody_layer(io USES freebody_analysis PRIVATE Boost::headers Qt6::Core nlohmann_json::nlohmann_json)
