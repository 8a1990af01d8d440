# Installs the plugin, with its parsers and queries, where Neovim loads it by itself.

set(plugin ${CMAKE_INSTALL_DATADIR}/nvim/site/pack/ir-lsp/start/ir-lsp)
install(DIRECTORY doc lsp lua plugin DESTINATION ${plugin} COMPONENT nvim PATTERN tags EXCLUDE)

file(GLOB grammars CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/grammar/*/grammar.js)
foreach(grammar ${grammars})
  get_filename_component(directory ${grammar} DIRECTORY)
  get_filename_component(name ${directory} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/src/*.c)
  add_library(irlsp_${name} MODULE ${sources})
  set_target_properties(irlsp_${name} PROPERTIES PREFIX "" EXPORT_COMPILE_COMMANDS OFF)
  install(TARGETS irlsp_${name} DESTINATION ${plugin}/parser COMPONENT nvim)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/queries/${name}/ DESTINATION ${plugin}/queries/irlsp_${name} COMPONENT nvim)
endforeach()

# The index that :helptags would write, so that building needs no Neovim.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS doc/ir-lsp.txt)
file(READ doc/ir-lsp.txt help)
string(REGEX MATCHALL "\\*[A-Za-z:._-]+\\*" tags "${help}")
list(TRANSFORM tags REPLACE "\\*(.+)\\*" "\\1\tir-lsp.txt\t/*\\1*\n")
list(SORT tags)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/tags ${tags})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tags DESTINATION ${plugin}/doc COMPONENT nvim)
