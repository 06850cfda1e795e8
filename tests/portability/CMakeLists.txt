# The code that needs no Qt, and its tests, as one program. scripts/portability builds it with other systems' tools.
cmake_minimum_required(VERSION 3.22)
project(FreebodyPortability LANGUAGES CXX)

set(LIBRARIES "" CACHE PATH "Holds the source of muparser, and the header-only libraries in include")
set(GOOGLETEST /usr/src/googletest/googletest CACHE PATH "The source of GoogleTest")
option(SYNTAX_ONLY "Make no code" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../)
include_directories(${root}src ${root}tests)
include_directories(SYSTEM ${LIBRARIES}/include ${LIBRARIES}/muparser/include ${GOOGLETEST}/include ${GOOGLETEST})
add_compile_definitions(HWY_COMPILE_ONLY_STATIC MUPARSER_STATIC)

set(layers numerics formula geometry model engine elements compile analysis)
list(TRANSFORM layers REPLACE ".+" "${root}src/\\0/*.cpp")
file(GLOB_RECURSE product CONFIGURE_DEPENDS ${layers})
list(APPEND product ${root}src/io/json_values.cpp ${root}src/io/world_reader.cpp ${root}src/io/world_writer.cpp
     ${root}src/cli/console.cpp)

set(suites formula model engine elements analysis portability)
list(TRANSFORM suites REPLACE ".+" "${root}tests/\\0/*.cpp")
file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${suites})
# Equations are written out with Qt.
list(FILTER tests EXCLUDE REGEX "/working_test\\.cpp$")

add_library(portable OBJECT ${product} ${tests})
target_compile_options(portable PRIVATE -O1 -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off
                       $<$<BOOL:${SYNTAX_ONLY}>:-fsyntax-only> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>
                       $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
set_target_properties(portable PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS product tests)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${root})
  string(MAKE_C_IDENTIFIER ${folder} group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

file(GLOB muparser ${LIBRARIES}/muparser/src/*.cpp)
list(FILTER muparser EXCLUDE REGEX "(DLL|Int|Test)\\.cpp$")
add_executable(portable_tests ${muparser} ${GOOGLETEST}/src/gtest-all.cc ${GOOGLETEST}/src/gtest_main.cc)
target_link_libraries(portable_tests PRIVATE portable -static)
