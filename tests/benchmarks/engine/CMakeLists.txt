add_executable(engine_benchmarks growth.cpp main.cpp ours.cpp piles.cpp workloads.cpp world_json.cpp)
target_link_libraries(engine_benchmarks PRIVATE freebody::freebody freebody_io benchmark::benchmark nlohmann_json::nlohmann_json)

# Each peer is optional: it is measured if its header and its libraries are found.
function(add_peer name header)
  find_path(${name}_headers ${header} PATH_SUFFIXES simbody src)
  set(libraries)
  foreach(library ${ARGN})
    find_library(${library}_library ${library})
    list(APPEND libraries ${${library}_library})
  endforeach()
  if(${name}_headers AND NOT libraries MATCHES NOTFOUND)
    target_sources(engine_benchmarks PRIVATE ${name}.cpp)
    target_include_directories(engine_benchmarks SYSTEM PRIVATE ${${name}_headers})
    target_link_libraries(engine_benchmarks PRIVATE ${libraries})
  endif()
endfunction()

# REBOUND's library and headers come inside its Python package.
file(GLOB rebound_found ${FREEBODY_PEERS}/lib/python3*/site-packages/librebound*.so)
if(rebound_found)
  list(GET rebound_found 0 rebound_library)
  get_filename_component(python_packages ${rebound_library} DIRECTORY)
endif()
list(APPEND CMAKE_PREFIX_PATH ${FREEBODY_PEERS} ${python_packages})

add_peer(box2d box2d/box2d.h box2d)
add_peer(cvode cvode/cvode.h sundials_cvode)
# MuJoCo needs the C++ library of its own environment.
add_peer(mujoco mujoco/mujoco.h mujoco stdc++)
add_peer(rebound rebound.h rebound)
add_peer(simbody Simbody.h SimTKsimbody SimTKmath SimTKcommon)

# Simbody's headers do not compile as C++20, and REBOUND's are C.
set_source_files_properties(simbody.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)
set_source_files_properties(rebound.cpp PROPERTIES COMPILE_DEFINITIONS restrict=__restrict)
