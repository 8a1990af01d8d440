# Adds the system's libraries to the target ir-lsp-dependencies.
# CMAKE_PREFIX_PATH selects another installation of any of them.

option(IR_LSP_STATIC "Link the dependencies statically, and install beside the server any that has no archive" OFF)

# What an IR_LSP_STATIC installation has to carry: see Packaging.cmake.
set(IR_LSP_CARRIED_LIBRARIES "")
set(IR_LSP_CARRIED_PACKAGES "")

function(ir_lsp_refuse problem package)
  message(FATAL_ERROR "${problem}. On Debian, install ${package}. Or build with -DIR_LSP_PINNED=ON, "
                      "which brings pinned versions of all libraries.")
endfunction()

function(ir_lsp_require_header name header package)
  find_path(${name}_INCLUDE_DIR ${header})
  if(NOT ${name}_INCLUDE_DIR)
    ir_lsp_refuse("${header} was not found" ${package})
  endif()
  target_include_directories(ir-lsp-dependencies SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  set(IR_LSP_CARRIED_PACKAGES ${IR_LSP_CARRIED_PACKAGES} ${package} PARENT_SCOPE)
endfunction()

function(ir_lsp_require_library name package)
  if(IR_LSP_STATIC)
    find_library(${name}_STATIC_LIBRARY NAMES lib${name}.a lib${name}_a.a ${name})
    set(library ${${name}_STATIC_LIBRARY})
    if(NOT library MATCHES "\\.a$")
      set(IR_LSP_CARRIED_LIBRARIES ${IR_LSP_CARRIED_LIBRARIES} ${library} PARENT_SCOPE)
    endif()
  else()
    find_library(${name}_LIBRARY ${name})
    set(library ${${name}_LIBRARY})
  endif()
  if(NOT library)
    ir_lsp_refuse("The library ${name} was not found" ${package})
  endif()
  target_link_libraries(ir-lsp-dependencies INTERFACE ${library})
endfunction()

# The version is made of the values of the macros that follow `least`.
function(ir_lsp_require_version what header package least)
  set(parts "")
  foreach(macro ${ARGN})
    file(STRINGS ${header} line REGEX "^#[ \t]*define[ \t]+${macro}[ \t]+[0-9]+")
    string(REGEX REPLACE ".*${macro}[ \t]+([0-9]+).*" "\\1" part "${line}")
    list(APPEND parts ${part})
  endforeach()
  list(JOIN parts . version)
  if(version VERSION_LESS least)
    ir_lsp_refuse("${what} ${version} in ${header} is too old: ir-lsp needs ${least}" "a newer ${package}")
  endif()
endfunction()

ir_lsp_require_header(uv uv/version.h libuv1-dev)
ir_lsp_require_version(libuv ${uv_INCLUDE_DIR}/uv/version.h libuv1-dev 1.44 UV_VERSION_MAJOR UV_VERSION_MINOR)
ir_lsp_require_library(uv libuv1-dev)

ir_lsp_require_header(cjson cjson/cJSON.h libcjson-dev)
ir_lsp_require_version(cJSON ${cjson_INCLUDE_DIR}/cjson/cJSON.h libcjson-dev 1.7.13
                       CJSON_VERSION_MAJOR CJSON_VERSION_MINOR CJSON_VERSION_PATCH)
ir_lsp_require_library(cjson libcjson-dev)

# tree-sitter's header tells only which grammars it loads. Ours need 0.20.3.
ir_lsp_require_header(tree-sitter tree_sitter/api.h libtree-sitter-dev)
ir_lsp_require_version("tree-sitter's ABI" ${tree-sitter_INCLUDE_DIR}/tree_sitter/api.h libtree-sitter-dev 14
                       TREE_SITTER_LANGUAGE_VERSION)
ir_lsp_require_library(tree-sitter libtree-sitter-dev)

# Of xxHash only the header is used.
ir_lsp_require_header(xxhash xxhash.h libxxhash-dev)
ir_lsp_require_version(xxHash ${xxhash_INCLUDE_DIR}/xxhash.h libxxhash-dev 0.8 XXH_VERSION_MAJOR XXH_VERSION_MINOR)

# libiberty demangles the names of C++ and Rust. It is always an archive, of which three files are
# linked: cp-demangle.c, rust-demangle.c and safe-ctype.c. Without it those names stay as they are.
find_path(iberty_INCLUDE_DIR libiberty/demangle.h)
find_library(iberty_LIBRARY iberty)
if(iberty_INCLUDE_DIR AND iberty_LIBRARY)
  target_include_directories(ir-lsp-dependencies SYSTEM INTERFACE ${iberty_INCLUDE_DIR})
  target_link_libraries(ir-lsp-dependencies INTERFACE ${iberty_LIBRARY})
  list(APPEND IR_LSP_CARRIED_PACKAGES libiberty-dev)
  set(IR_LSP_HAS_LIBIBERTY ON)
else()
  message(WARNING "Without libiberty, Itanium and Rust names are not demangled. On Debian, install libiberty-dev.")
endif()

target_link_libraries(ir-lsp-dependencies INTERFACE ${CMAKE_DL_LIBS})
