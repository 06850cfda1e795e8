# Links the app for a browser, and puts it with its page into FREEBODY_SITE.
set(FREEBODY_SITE ${PROJECT_BINARY_DIR}/site CACHE PATH "The folder of static files to make")
find_package(Qt6 REQUIRED COMPONENTS Widgets)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_program(RSVG_CONVERT rsvg-convert REQUIRED)

add_executable(freebody ${PROJECT_SOURCE_DIR}/src/app/browser/main.cpp)
target_link_libraries(freebody PRIVATE freebody_app)
qt_import_plugins(freebody INCLUDE Qt6::QWasmIntegrationPlugin)
set(fibers ${CMAKE_CURRENT_SOURCE_DIR}/fiber-imports.js)
set_target_properties(freebody PROPERTIES LINK_DEPENDS ${fibers})
target_link_options(freebody PRIVATE -lembind --js-library=${fibers} -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
                    -sINITIAL_MEMORY=64MB -sEXPORTED_RUNTIME_METHODS=UTF16ToString,stringToUTF16,JSEvents,specialHTMLTargets)

file(GLOB drawings CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
foreach(drawing IN LISTS drawings)
  cmake_path(GET drawing STEM name)
  set(icon ${CMAKE_CURRENT_BINARY_DIR}/${name}.png)
  add_custom_command(OUTPUT ${icon} DEPENDS ${drawing} COMMAND ${RSVG_CONVERT} --width 144 --output ${icon} ${drawing})
  list(APPEND icons ${icon})
endforeach()
qt_add_resources(freebody icons PREFIX /icons BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${icons})

# A page cannot read the system's fonts. Qt brings DejaVu Sans, for the signs that these lack.
foreach(name Inter-Regular.otf Inter-Medium.otf Inter-SemiBold.otf Inter-Bold.otf DejaVuSerif.ttf DejaVuSerif-Italic.ttf)
  find_file(FONT_${name} ${name} PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter truetype/dejavu
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set_source_files_properties(${FONT_${name}} PROPERTIES QT_RESOURCE_ALIAS ${name})
  list(APPEND fonts ${FONT_${name}})
endforeach()
qt_add_resources(freebody fonts PREFIX /app-fonts OPTIONS --no-compress FILES ${fonts})

add_custom_target(site COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/web_site.py $<TARGET_FILE_DIR:freebody>
                  ${FREEBODY_SITE} DEPENDS freebody)

# For the known-answer problems, under Node.js.
target_link_options(freebody-cli PRIVATE -lembind -sNODERAWFS -sENVIRONMENT=node -sMODULARIZE)
