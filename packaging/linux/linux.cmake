find_program(GZIP gzip REQUIRED)
foreach(program IN ITEMS freebody freebody-cli)
  if(TARGET ${program})
    set(page ${CMAKE_CURRENT_LIST_DIR}/${program}.1)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    execute_process(COMMAND ${GZIP} -9nc ${page} OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz
                    COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    # A Qt outside the system's folders is still found once installed.
    set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
endforeach()

set(data ${CMAKE_INSTALL_DATAROOTDIR})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${manual_folder})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${data}/doc/libfreebody-dev COMPONENT dev)
if(FREEBODY_APP)
  set(id org.freebody.Freebody)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/${id}.desktop DESTINATION ${data}/applications)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/${id}.metainfo.xml DESTINATION ${data}/metainfo)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/${id}.xml DESTINATION ${data}/mime/packages)
  install(FILES ${PROJECT_SOURCE_DIR}/resources/freebody.svg DESTINATION ${data}/icons/hicolor/scalable/apps
          RENAME ${id}.svg)
  # Qt loads these as it runs, so dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter, hicolor-icon-theme, shared-mime-info")
  set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "qt6-wayland, xdg-utils")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Freebody maintainers <maintainers@freebody.invalid>" CACHE STRING "The packages' maintainer")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME freebody)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_DEV_PACKAGE_NAME libfreebody-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libhwy-dev, libmuparser-dev, qt6-base-dev")
set(CPACK_DEBIAN_DEV_DESCRIPTION
    "The header, static libraries and CMake package for running Freebody worlds
from a C++ program.")
