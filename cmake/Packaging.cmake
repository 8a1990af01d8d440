# What `cmake --install` and CPack install. The component `server` is all that the .vsix takes.

install(TARGETS ir-lsp COMPONENT server)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT server)
install(FILES docs/ir-lsp.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT manual)
add_subdirectory(editors/nvim)

if(IR_LSP_PINNED)
  set(CPACK_GENERATOR TGZ)
elseif(IR_LSP_STATIC)
  # Debian has no archive of cJSON, so its shared library travels with the server.
  set(carried lib/ir-lsp)
  set_target_properties(ir-lsp PROPERTIES INSTALL_RPATH "$ORIGIN/../${carried}")
  target_link_options(ir-lsp PRIVATE -static-libgcc)
  foreach(library ${IR_LSP_CARRIED_LIBRARIES})
    # One plain file under the name that the loader asks for: a .vsix cannot hold links.
    get_filename_component(file ${library} REALPATH)
    string(REGEX MATCH "[^/]+\\.so(\\.[0-9]+)?" soname ${file})
    install(FILES ${file} DESTINATION ${carried} RENAME ${soname} COMPONENT server)
  endforeach()
  foreach(package ${IR_LSP_CARRIED_PACKAGES})
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}
            RENAME copyright.${package} COMPONENT server OPTIONAL)
  endforeach()
  set(CPACK_GENERATOR TGZ)
else()
  set(CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_FILE_NAME ir-lsp-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The ir-lsp maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Language server for MLIR, LLVM IR and other compiler IR")
set(CPACK_PACKAGE_DESCRIPTION "Live verifier errors, navigation and dominators for MLIR, LLVM IR, SPIR-V
assembly, CinderX HIR and Slang IR, with a plugin for Neovim 0.11 and later.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
