# libuv, cJSON, tree-sitter, xxHash and libiberty, as the target ir-lsp-dependencies.

option(IR_LSP_PINNED "Build pinned versions of the libraries, instead of using the system's" OFF)

include(GNUInstallDirs)
add_library(ir-lsp-dependencies INTERFACE)

if(IR_LSP_PINNED)
  include(cmake/PinnedLibraries.cmake)
else()
  include(cmake/SystemLibraries.cmake)
endif()

if(IR_LSP_HAS_LIBIBERTY)
  set_source_files_properties(server/features/demangle.c PROPERTIES
                              COMPILE_DEFINITIONS "IR_LSP_LIBIBERTY;HAVE_DECL_BASENAME=1")
endif()

find_package(Threads REQUIRED)
target_link_libraries(ir-lsp-dependencies INTERFACE Threads::Threads m)
