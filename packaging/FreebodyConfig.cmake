# find_package(Freebody) gives the target freebody::freebody. It is a static library, so what it links to is needed too.
include(CMakeFindDependencyMacro)
find_dependency(hwy CONFIG)
find_dependency(muparser)
find_dependency(Qt6 6.4 COMPONENTS Core)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/FreebodyTargets.cmake)
set_property(TARGET freebody::freebody APPEND PROPERTY INTERFACE_COMPILE_FEATURES cxx_std_17)
