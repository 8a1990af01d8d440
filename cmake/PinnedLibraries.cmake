# Builds pinned versions of the libraries into the target ir-lsp-dependencies.
#
# A checksum covers the files that are built, and not the archive. So it holds for the authors'
# archive and for a distribution's copy of it alike.

set(IR_LSP_ARCHIVES "" CACHE PATH "A folder with the archives of the pinned libraries, which are otherwise downloaded")

set(pinned ${PROJECT_BINARY_DIR}/pinned)

function(ir_lsp_find_archive name url patterns result)
  if(NOT IR_LSP_ARCHIVES)
    get_filename_component(file ${url} NAME)
    file(DOWNLOAD ${url} ${pinned}/${name}-${file} TLS_VERIFY ON STATUS status)
    list(GET status 0 error)
    if(error)
      message(FATAL_ERROR "Cannot download ${url}: ${status}. IR_LSP_ARCHIVES can name a folder that has it.")
    endif()
    set(${result} ${pinned}/${name}-${file} PARENT_SCOPE)
    return()
  endif()
  list(TRANSFORM patterns PREPEND ${IR_LSP_ARCHIVES}/)
  file(GLOB archives ${patterns})
  list(FILTER archives EXCLUDE REGEX "\\.debian\\.tar|\\.asc$")
  if(NOT archives)
    message(FATAL_ERROR "No archive of ${name} matches ${patterns}. It comes from ${url}.")
  endif()
  list(GET archives 0 archive)
  set(${result} ${archive} PARENT_SCOPE)
endfunction()

function(ir_lsp_checksum folder patterns result)
  list(TRANSFORM patterns PREPEND ${folder}/)
  file(GLOB_RECURSE files RELATIVE ${folder} ${patterns})
  list(SORT files)
  set(sums "")
  foreach(file ${files})
    file(SHA256 ${folder}/${file} sum)
    string(APPEND sums "${sum}  ${file}\n")
  endforeach()
  string(SHA256 sum "${sums}")
  set(${result} ${sum} PARENT_SCOPE)
endfunction()

# Unpacks a library as ${pinned}/NAME. ARCHIVES are the names that it has in IR_LSP_ARCHIVES.
function(ir_lsp_unpack name)
  cmake_parse_arguments(PARSE_ARGV 1 pin "" "URL;SHA256" "ARCHIVES;BUILT;NOTICES")
  set(folder ${pinned}/${name})
  if(NOT EXISTS ${folder})
    ir_lsp_find_archive(${name} ${pin_URL} "${pin_ARCHIVES}" archive)
    file(REMOVE_RECURSE ${folder}.unpacked)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder}.unpacked)
    file(GLOB top ${folder}.unpacked/*)
    file(RENAME ${top} ${folder})
    file(REMOVE_RECURSE ${folder}.unpacked)
  endif()
  ir_lsp_checksum(${folder} "${pin_BUILT}" sum)
  if(NOT sum STREQUAL pin_SHA256)
    file(REMOVE_RECURSE ${folder})
    message(FATAL_ERROR "The sources of ${name} have the checksum ${sum}, but ${pin_SHA256} is pinned.")
  endif()
  foreach(notice ${pin_NOTICES})
    get_filename_component(file ${notice} NAME)
    install(FILES ${folder}/${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${name} RENAME ${file} COMPONENT server)
  endforeach()
endfunction()

ir_lsp_unpack(libuv
  URL https://github.com/libuv/libuv/archive/refs/tags/v1.44.2.tar.gz
  ARCHIVES libuv*1.44.2*.tar.*
  BUILT src/*.c src/*.h include/*.h CMakeLists.txt
  NOTICES LICENSE
  SHA256 8443db215ad1bbb6f18a971db9f2b106a19c52115df3436c1fe431c23eb0a12d)
ir_lsp_unpack(cjson
  URL https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.15.tar.gz
  ARCHIVES cjson*1.7.15*.tar.* cJSON*1.7.15*.tar.*
  BUILT cJSON.c cJSON.h
  NOTICES LICENSE
  SHA256 0b86631c279e57fd91f6bccb74464bc40ab67db1b8e86141220afcfbb50a7744)
ir_lsp_unpack(tree-sitter
  URL https://github.com/tree-sitter/tree-sitter/archive/refs/tags/v0.20.7.tar.gz
  ARCHIVES tree-sitter*0.20.7*.tar.*
  BUILT lib/src/*.c lib/src/*.h lib/include/*.h
  NOTICES LICENSE
  SHA256 7c0dfadf32881a0fe1860ede5bf74ced4596026a95a0d795bcc6b5c0aeabf8f9)
ir_lsp_unpack(xxhash
  URL https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz
  ARCHIVES xxhash*0.8.1*.tar.* xxHash*0.8.1*.tar.*
  BUILT xxhash.h
  NOTICES LICENSE
  SHA256 794287edf57d39dd34aa3205821763bae14b1394af2535902da67dc34d617535)
# libiberty has no releases of its own.
ir_lsp_unpack(libiberty
  URL https://ftp.gnu.org/gnu/binutils/binutils-2.40.tar.xz
  ARCHIVES libiberty*20230104*.tar.* binutils*2.40*.tar.*
  BUILT libiberty/cp-demangle.[ch] libiberty/rust-demangle.c libiberty/safe-ctype.c
        include/ansidecl.h include/demangle.h include/libiberty.h include/safe-ctype.h
  NOTICES libiberty/COPYING.LIB
  SHA256 792b732803fbecb516bc6a7a8cc0ca6ff974709d8274fc7cd6c4d2d7cbfd6995)

set(CMAKE_POLICY_VERSION_MINIMUM 3.5) # CMake 4 refuses libuv's older one
set(LIBUV_BUILD_TESTS OFF CACHE INTERNAL "")
add_subdirectory(${pinned}/libuv ${pinned}/libuv-build EXCLUDE_FROM_ALL)

add_library(ir-lsp-pinned STATIC
  ${pinned}/cjson/cJSON.c
  ${pinned}/tree-sitter/lib/src/lib.c
  ${pinned}/libiberty/libiberty/cp-demangle.c
  ${pinned}/libiberty/libiberty/rust-demangle.c
  ${pinned}/libiberty/libiberty/safe-ctype.c)
target_include_directories(ir-lsp-pinned PRIVATE ${pinned}/tree-sitter/lib/src ${pinned}/libiberty/include)
target_compile_definitions(ir-lsp-pinned
  PRIVATE HAVE_STDLIB_H HAVE_STRING_H HAVE_LIMITS_H HAVE_DECL_BASENAME=1 "alloca=__builtin_alloca"
  PUBLIC CJSON_HIDE_SYMBOLS)
target_compile_options(ir-lsp-pinned PRIVATE -w)
target_compile_options(uv_a PRIVATE -w)

# The headers, under the names that they have on a system.
file(COPY ${pinned}/cjson/cJSON.h DESTINATION ${pinned}/include/cjson)
file(COPY ${pinned}/xxhash/xxhash.h DESTINATION ${pinned}/include)
foreach(header ansidecl demangle libiberty)
  file(COPY ${pinned}/libiberty/include/${header}.h DESTINATION ${pinned}/include/libiberty)
endforeach()
target_include_directories(ir-lsp-pinned SYSTEM PUBLIC
  ${pinned}/include ${pinned}/libuv/include ${pinned}/tree-sitter/lib/include)

target_link_libraries(ir-lsp-dependencies INTERFACE ir-lsp-pinned uv_a)
set(IR_LSP_HAS_LIBIBERTY ON)
