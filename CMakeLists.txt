cmake_minimum_required(VERSION 3.18)
project(ir-lsp VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(IR_LSP_TESTS "Build the tests" OFF)
option(IR_LSP_WERROR "Treat compiler warnings as errors" OFF)
set(IR_LSP_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

add_compile_options(-Wall -Wextra $<$<BOOL:${IR_LSP_WERROR}>:-Werror>)
if(IR_LSP_SANITIZE)
  add_compile_options(-fsanitize=${IR_LSP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${IR_LSP_SANITIZE})
endif()

include(cmake/Dependencies.cmake)

file(GLOB GRAMMAR_SOURCES CONFIGURE_DEPENDS grammar/*/src/*.c)

file(GLOB QUERY_FILES CONFIGURE_DEPENDS queries/*/highlights.scm queries/*/format.scm)
set(QUERY_SOURCE ${PROJECT_BINARY_DIR}/query_files.c)
add_custom_command(OUTPUT ${QUERY_SOURCE}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${QUERY_FILES}" -DOUTPUT=${QUERY_SOURCE}
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedQueries.cmake
  DEPENDS ${QUERY_FILES} cmake/EmbedQueries.cmake VERBATIM)

file(GLOB DIALECT_FILES CONFIGURE_DEPENDS dialects/*/*.json)
set(DIALECT_SOURCE ${PROJECT_BINARY_DIR}/built_in_dialects.c)
add_custom_command(OUTPUT ${DIALECT_SOURCE}
  COMMAND ${CMAKE_COMMAND} -DDIRECTORY=${PROJECT_SOURCE_DIR}/dialects
          -DOUTPUT=${DIALECT_SOURCE} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedDialects.cmake
  DEPENDS ${DIALECT_FILES} cmake/EmbedDialects.cmake VERBATIM)

file(GLOB_RECURSE SERVER_SOURCES CONFIGURE_DEPENDS server/*.c)
list(FILTER SERVER_SOURCES EXCLUDE REGEX "server/cli/main\\.c$")
add_library(ir-lsp-core STATIC ${SERVER_SOURCES} ${GRAMMAR_SOURCES} ${DIALECT_SOURCE} ${QUERY_SOURCE})
target_include_directories(ir-lsp-core PUBLIC server grammar)
target_compile_definitions(ir-lsp-core PUBLIC IR_LSP_VERSION="${PROJECT_VERSION}")
target_link_libraries(ir-lsp-core PUBLIC ir-lsp-dependencies)

add_executable(ir-lsp server/cli/main.c)
target_link_libraries(ir-lsp PRIVATE ir-lsp-core)
if(WIN32)
  enable_language(RC)
  target_sources(ir-lsp PRIVATE cmake/windows/ir-lsp.rc)
  # The limits on nesting are set for the stack that other systems give.
  target_link_options(ir-lsp PRIVATE -Wl,--stack,8388608)
endif()
include(cmake/Packaging.cmake)

if(IR_LSP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# For the tests that scripts/release runs under Wine.
add_executable(relay EXCLUDE_FROM_ALL tests/windows/relay.c)
target_link_libraries(relay PRIVATE ir-lsp-dependencies)
