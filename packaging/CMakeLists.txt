# What `cmake --install` and `cpack` deliver: the programs, and the C++ library as the component "dev".
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_property(layers GLOBAL PROPERTY FREEBODY_LAYERS)
list(REMOVE_ITEM layers freebody_document freebody_app)
set_target_properties(freebody_api PROPERTIES EXPORT_NAME freebody)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Freebody)
write_basic_package_version_file(FreebodyConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS ${layers} EXPORT FreebodyTargets ARCHIVE COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT FreebodyTargets NAMESPACE freebody:: DESTINATION ${config_folder} COMPONENT dev)
install(FILES FreebodyConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/FreebodyConfigVersion.cmake
        DESTINATION ${config_folder} COMPONENT dev)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE COMPONENT dev)

set(CPACK_PACKAGE_DESCRIPTION
    "Set up a problem with bodies, springs, rods, cables and tracks, watch it with
live free-body diagrams, and read off the answer at the exact instant that
something happens.")
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(cli_folder ${CMAKE_INSTALL_BINDIR})
set(manual_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/freebody)
if(WIN32)
  include(windows/windows.cmake)
elseif(APPLE)
  include(macos/macos.cmake)
else()
  include(linux/linux.cmake)
endif()

install(TARGETS freebody-cli DESTINATION ${cli_folder})
# The app has its own copy of the examples and the guide inside it. These are for the command line and for reading.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${manual_folder})
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${manual_folder} OPTIONAL)
if(FREEBODY_APP)
  install(TARGETS freebody BUNDLE DESTINATION .)
  if(WIN32 OR APPLE)
    find_package(Qt6 6.5 REQUIRED COMPONENTS Core)
    qt_generate_deploy_app_script(TARGET freebody OUTPUT_SCRIPT copy_qt)
    install(SCRIPT ${copy_qt})
  endif()
endif()

set(CPACK_PACKAGE_VENDOR Freebody)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
