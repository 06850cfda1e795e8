find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
if(NOT MSVC)
  add_compile_options(-O1)
endif()

freebody_tests(document USES freebody_document Qt6::Test)
# Runs are played both with the desktop's threads and with none.
target_sources(document_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/app/platform/thread_jobs.cpp)
