freebody_compile_quickly()
set(CMAKE_AUTOMOC ON)

if(EMSCRIPTEN)
  find_package(Qt6 REQUIRED COMPONENTS Widgets)
  freebody_layer(app USES freebody_document Qt6::Widgets
                 EXCEPT "/(chart_canvas|dialog_prompts|disk_storage|svg_icons|svg_picture|thread_jobs)\\.cpp$")
else()
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
  freebody_layer(app USES freebody_document Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg EXCEPT "/src/app/browser/")
  find_path(QRENCODE_INCLUDE_DIR qrencode.h REQUIRED)
  find_library(QRENCODE_LIBRARY qrencode REQUIRED)
  target_include_directories(freebody_app SYSTEM PRIVATE ${QRENCODE_INCLUDE_DIR})
  target_link_libraries(freebody_app PRIVATE ${QRENCODE_LIBRARY})
  add_executable(freebody WIN32 main.cpp)
  target_compile_definitions(freebody PRIVATE FREEBODY_VERSION="${PROJECT_VERSION}")
  target_link_libraries(freebody PRIVATE freebody_app)
endif()
target_precompile_headers(freebody_app PRIVATE <QtWidgets>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/* ${PROJECT_SOURCE_DIR}/examples/*.freebody
     ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(freebody_app resources PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${resources}
                 ${PROJECT_SOURCE_DIR}/docs/user-guide.md)
