target_sources(freebody-cli PRIVATE ${CMAKE_CURRENT_LIST_DIR}/utf8.manifest)
if(FREEBODY_APP)
  target_sources(freebody PRIVATE ${CMAKE_CURRENT_LIST_DIR}/utf8.manifest ${CMAKE_CURRENT_LIST_DIR}/freebody.rc)
endif()
include(InstallRequiredSystemLibraries)

set(CPACK_GENERATOR NSIS ZIP)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Freebody)
set(CPACK_PACKAGE_EXECUTABLES freebody Freebody)
set(CPACK_NSIS_MUI_ICON ${CMAKE_CURRENT_LIST_DIR}/freebody.ico)
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_EXTRA_INSTALL_COMMANDS [[
  WriteRegStr SHCTX "Software\Classes\.freebody" "" "Freebody.World"
  WriteRegStr SHCTX "Software\Classes\Freebody.World" "" "Freebody world"
  WriteRegStr SHCTX "Software\Classes\Freebody.World\DefaultIcon" "" "$INSTDIR\bin\freebody.exe,0"
  WriteRegStr SHCTX "Software\Classes\Freebody.World\shell\open\command" "" '"$INSTDIR\bin\freebody.exe" --errors-in-window "%1"'
]])
set(CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS [[
  DeleteRegKey SHCTX "Software\Classes\.freebody"
  DeleteRegKey SHCTX "Software\Classes\Freebody.World"
]])
