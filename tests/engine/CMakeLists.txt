freebody_tests(engine USES freebody_io nlohmann_json::nlohmann_json)
