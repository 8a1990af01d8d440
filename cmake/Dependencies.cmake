# The system's libuv, cJSON and tree-sitter, as the target ir-lsp-dependencies.
# CMAKE_PREFIX_PATH selects another installation of any of them.

add_library(ir-lsp-dependencies INTERFACE)

function(ir_lsp_require name header package)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY ${name})
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    message(FATAL_ERROR "${name} was not found. On Debian, install ${package}.")
  endif()
  target_include_directories(ir-lsp-dependencies SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(ir-lsp-dependencies INTERFACE ${${name}_LIBRARY})
endfunction()

ir_lsp_require(uv uv.h libuv1-dev)
ir_lsp_require(cjson cjson/cJSON.h libcjson-dev)
ir_lsp_require(tree-sitter tree_sitter/api.h libtree-sitter-dev)

# For its demangler. GCC's is a static library, and its licence allows any program to link it.
target_link_libraries(ir-lsp-dependencies INTERFACE $<IF:$<PLATFORM_ID:Darwin>,c++abi,supc++>)

find_package(Threads REQUIRED)
target_link_libraries(ir-lsp-dependencies INTERFACE Threads::Threads m)
