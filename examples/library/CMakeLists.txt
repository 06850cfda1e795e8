cmake_minimum_required(VERSION 3.22)
project(Ranges LANGUAGES CXX)

find_package(Freebody 0.1 REQUIRED)

add_executable(ranges ranges.cpp)
target_link_libraries(ranges PRIVATE freebody::freebody)
