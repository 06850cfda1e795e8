if(FREEBODY_APP)
  set_target_properties(freebody PROPERTIES MACOSX_BUNDLE ON MACOSX_BUNDLE_INFO_PLIST ${CMAKE_CURRENT_BINARY_DIR}/Info.plist)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/Info.plist.in Info.plist @ONLY)
  # All goes inside the bundle, where the command line shares the app's copy of Qt.
  set(cli_folder freebody.app/Contents/MacOS)
  set(manual_folder freebody.app/Contents/Resources)
  set_target_properties(freebody freebody-cli PROPERTIES INSTALL_RPATH @executable_path/../Frameworks)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/freebody.icns DESTINATION ${manual_folder})
endif()

set(CPACK_GENERATOR DragNDrop)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Freebody programs /)
