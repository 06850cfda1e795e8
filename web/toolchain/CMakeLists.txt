# Installs, beside Qt for WebAssembly, packages for the libraries that are only headers.
cmake_minimum_required(VERSION 3.22)
project(FreebodyWebLibraries LANGUAGES CXX)
include(CMakePackageConfigHelpers)

# The machine's own headers serve, through a folder that holds none of its C library's.
function(header_package package version target headers)
  cmake_path(GET headers FILENAME folder)
  install(CODE "file(CREATE_LINK ${headers} ${CMAKE_INSTALL_PREFIX}/include/${folder} SYMBOLIC)")
  file(WRITE ${PROJECT_BINARY_DIR}/${package}/${package}Config.cmake "
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${CMAKE_INSTALL_PREFIX}/include)")
  write_basic_package_version_file(${PROJECT_BINARY_DIR}/${package}/${package}ConfigVersion.cmake VERSION ${version}
                                   COMPATIBILITY AnyNewerVersion)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${package} DESTINATION lib/cmake)
endfunction()

header_package(Boost 1.74 Boost::headers /usr/include/boost)
header_package(CLI11 2.1 CLI11::CLI11 /usr/include/CLI)
header_package(Eigen3 3.4 Eigen3::Eigen /usr/include/eigen3/Eigen)
header_package(Eigen3 3.4 Eigen3::Eigen /usr/include/eigen3/unsupported)
header_package(FastFloat 3.9 FastFloat::fast_float /usr/include/fast_float)
header_package(nlohmann_json 3.11 nlohmann_json::nlohmann_json /usr/include/nlohmann)
