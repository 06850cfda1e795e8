freebody_layer(io USES freebody_elements PRIVATE Qt6::Core nlohmann_json::nlohmann_json)
