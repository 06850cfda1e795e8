cmake_minimum_required(VERSION 3.22)
project(Freebody VERSION 0.1.0 DESCRIPTION "Simulates and solves 2D mechanics" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(FREEBODY_APP "Build the app as well as the command line" ON)
option(FREEBODY_FUZZERS "Build the fuzzers, which need Clang" OFF)
option(FREEBODY_SANITIZED "Of the app, build only what its gestures are tested with, and unoptimised" OFF)
include(CTest)

find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(muparser REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
if(EMSCRIPTEN)
  # Its threads need headers that a static host does not send. There is one core, so the code starts none.
  add_library(Threads::Threads INTERFACE IMPORTED)
  # Boost 1.74 is older than this compiler and its library.
  add_compile_options(-Wno-enum-constexpr-conversion -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION)
else()
  find_package(Threads REQUIRED)
endif()

if(MSVC)
  add_compile_options(/W4 /utf-8)
else()
  # No fused multiply-add: a world gives the same digits on every processor.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
  # Keeps the place of the checkout out of what is compiled, so that ccache serves every checkout.
  add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  # GCC takes the sources of a folder for headers, once they are included in one unit.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

# With CMAKE_UNITY_BUILD, each folder is compiled as one unit, just as it is linted.
function(freebody_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# The app and its tests spend their time inside Qt and the engine, so they are compiled for a quick build.
function(freebody_compile_quickly)
  if(FREEBODY_SANITIZED)
    # No fuzzer reaches them. Without the last flag, ccache could not keep what uses a precompiled header.
    add_compile_options(-O0 -fno-sanitize=fuzzer-no-link "SHELL:-Xclang -fno-pch-timestamp")
  elseif(NOT MSVC)
    add_compile_options(-O1)
  endif()
endfunction()

# A layer is a static library of every source under the calling folder. It may use only the layers that it names.
# EXCEPT is a pattern of paths to leave out.
function(freebody_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "USES;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${arg_EXCEPT}")
  endif()
  add_library(freebody_${name} STATIC ${sources})
  freebody_unite_folders(freebody_${name})
  target_include_directories(freebody_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  # Users of the installed library have no need of the header-only ones that it was built with.
  list(TRANSFORM arg_PRIVATE REPLACE "^(Boost::headers|Eigen3::Eigen|nlohmann_json::.*)$" "$<BUILD_INTERFACE:\\1>")
  target_link_libraries(freebody_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  set_property(GLOBAL APPEND PROPERTY FREEBODY_LAYERS freebody_${name})
endfunction()

add_subdirectory(src)
if(EMSCRIPTEN)
  add_subdirectory(web)
elseif(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(packaging)
endif()
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
