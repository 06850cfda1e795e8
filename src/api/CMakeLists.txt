freebody_layer(api PRIVATE freebody_io)
target_include_directories(freebody_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
add_library(freebody::freebody ALIAS freebody_api)
