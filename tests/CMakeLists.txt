# Each unit/NAME_test.c is a program and a test; each lsp/test_NAME.py is a test of the built server.

file(GLOB SUPPORT_SOURCES CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${SUPPORT_SOURCES})
target_include_directories(test-support PUBLIC .)
target_compile_definitions(test-support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test-support PUBLIC ir-lsp-core)

file(GLOB UNIT_TESTS CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${UNIT_TESTS})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test-support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

target_link_options(out_of_memory_test PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)
# What a job's local variables held when memory ran out is lost.
set_tests_properties(out_of_memory_test PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB SERVER_TESTS CONFIGURE_DEPENDS lsp/test_*.py)
foreach(source ${SERVER_TESTS})
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME ${name} COMMAND Python3::Interpreter -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/lsp)
  set_property(TEST ${name} PROPERTY ENVIRONMENT
               IR_LSP=${PROJECT_BINARY_DIR}/ir-lsp IR_LSP_SANITIZE=${IR_LSP_SANITIZE}
               "TSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/tsan.supp'")
endforeach()

# Each fuzz/NAME_fuzz.c is a libFuzzer program. Without libFuzzer it is only compiled.
file(GLOB FUZZ_TARGETS CONFIGURE_DEPENDS fuzz/*_fuzz.c)
foreach(source ${FUZZ_TARGETS})
  get_filename_component(name ${source} NAME_WE)
  if(IR_LSP_SANITIZE MATCHES "fuzzer-no-link")
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${source})
  endif()
  target_link_libraries(${name} PRIVATE test-support)
endforeach()
