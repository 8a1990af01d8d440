# The system's libuv, cJSON and tree-sitter, as the target ir-lsp-dependencies.
# CMAKE_PREFIX_PATH selects another installation of any of them.

option(IR_LSP_STATIC "Link the dependencies statically, and install beside the server any that has no archive" OFF)

add_library(ir-lsp-dependencies INTERFACE)

# What an IR_LSP_STATIC installation has to carry: see Packaging.cmake.
set(IR_LSP_CARRIED_LIBRARIES "")
set(IR_LSP_CARRIED_PACKAGES "")

function(ir_lsp_require name header package)
  find_path(${name}_INCLUDE_DIR ${header})
  if(IR_LSP_STATIC)
    find_library(${name}_STATIC_LIBRARY NAMES lib${name}.a lib${name}_a.a ${name})
    set(library ${${name}_STATIC_LIBRARY})
    set(IR_LSP_CARRIED_PACKAGES ${IR_LSP_CARRIED_PACKAGES} ${package} PARENT_SCOPE)
    if(NOT library MATCHES "\\.a$")
      set(IR_LSP_CARRIED_LIBRARIES ${IR_LSP_CARRIED_LIBRARIES} ${library} PARENT_SCOPE)
    endif()
  else()
    find_library(${name}_LIBRARY ${name})
    set(library ${${name}_LIBRARY})
  endif()
  if(NOT ${name}_INCLUDE_DIR OR NOT library)
    message(FATAL_ERROR "${name} was not found. On Debian, install ${package}.")
  endif()
  target_include_directories(ir-lsp-dependencies SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(ir-lsp-dependencies INTERFACE ${library})
endfunction()

ir_lsp_require(uv uv.h libuv1-dev)
ir_lsp_require(cjson cjson/cJSON.h libcjson-dev)
ir_lsp_require(tree-sitter tree_sitter/api.h libtree-sitter-dev)

# Of xxHash only the header is used.
find_path(xxhash_INCLUDE_DIR xxhash.h)
if(NOT xxhash_INCLUDE_DIR)
  message(FATAL_ERROR "xxhash.h was not found. On Debian, install libxxhash-dev.")
endif()
target_include_directories(ir-lsp-dependencies SYSTEM INTERFACE ${xxhash_INCLUDE_DIR})
list(APPEND IR_LSP_CARRIED_PACKAGES libxxhash-dev)

# libiberty demangles the names of C++ and Rust. It is always an archive, of which three files are
# linked: cp-demangle.c, rust-demangle.c and safe-ctype.c. Without it those names stay as they are.
find_path(iberty_INCLUDE_DIR libiberty/demangle.h)
find_library(iberty_LIBRARY iberty)
if(iberty_INCLUDE_DIR AND iberty_LIBRARY)
  target_include_directories(ir-lsp-dependencies SYSTEM INTERFACE ${iberty_INCLUDE_DIR})
  target_link_libraries(ir-lsp-dependencies INTERFACE ${iberty_LIBRARY})
  set_source_files_properties(server/features/demangle.c PROPERTIES
                              COMPILE_DEFINITIONS "IR_LSP_LIBIBERTY;HAVE_DECL_BASENAME=1")
  list(APPEND IR_LSP_CARRIED_PACKAGES libiberty-dev)
else()
  message(WARNING "Without libiberty, Itanium and Rust names are not demangled. On Debian, install libiberty-dev.")
endif()

find_package(Threads REQUIRED)
target_link_libraries(ir-lsp-dependencies INTERFACE Threads::Threads m ${CMAKE_DL_LIBS})
