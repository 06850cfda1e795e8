# Installs into a scratch folder, and uses what is there as another project would.
set(scratch "${CMAKE_CURRENT_BINARY_DIR}/with space é")
set(prefix ${scratch}/prefix)
add_test(NAME package/clear COMMAND ${CMAKE_COMMAND} -E rm -rf ${scratch})
add_test(NAME package/install
         COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --config $<CONFIG> --prefix ${prefix})
set_tests_properties(package/clear package/install PROPERTIES FIXTURES_SETUP installed LABELS package)
set_tests_properties(package/install PROPERTIES DEPENDS package/clear)

set(same_tools "")
foreach(setting IN ITEMS CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS_RELEASE CMAKE_TOOLCHAIN_FILE VCPKG_TARGET_TRIPLET)
  if(${setting})
    list(APPEND same_tools "-D${setting}=${${setting}}")
  endif()
endforeach()
add_test(NAME package/find_package
         COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${PROJECT_SOURCE_DIR}/examples/library ${scratch}/ranges
                 --build-generator ${CMAKE_GENERATOR} --build-config $<CONFIG>
                 --build-options -DFreebody_ROOT=${prefix} "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}" ${same_tools}
                 --test-command ranges)
# v² sin(2θ) / g
set_tests_properties(package/find_package PROPERTIES FIXTURES_REQUIRED installed LABELS package
                     PASS_REGULAR_EXPRESSION "15 degrees: 20 m.*30 degrees: 34.641 m.*45 degrees: 40 m")

if(NOT APPLE)
  add_test(NAME package/command_line
           COMMAND ${prefix}/bin/freebody-cli run ${prefix}/share/doc/freebody/examples/skid.freebody)
  # 6² / (2 · 0.4 g)
  set_tests_properties(package/command_line PROPERTIES FIXTURES_REQUIRED installed LABELS package
                       PASS_REGULAR_EXPRESSION "crate.x += 4.587156 m")
endif()
