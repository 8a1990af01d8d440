# A script that writes the files in the folders of DIRECTORY to OUTPUT as C.
# See server/languages/mlir/registry/built_in.h.

file(GLOB files ${DIRECTORY}/*/*.json)
list(LENGTH files count)
set(table "")
file(WRITE ${OUTPUT} "#include \"languages/mlir/registry/built_in.h\"\n")
foreach(path ${files})
  get_filename_component(name ${path} NAME_WE)
  file(READ ${path} text)
  foreach(character "\\" "\"" "?")
    string(REPLACE "${character}" "\\${character}" text "${text}")
  endforeach()
  string(REPLACE "\n" "\"\n\"" text "${text}")
  file(APPEND ${OUTPUT} "static const char text_${name}[] =\n\"${text}\";\n")
  string(APPEND table "{.name = {\"${name}\", sizeof \"${name}\" - 1},"
                      " .text = {text_${name}, sizeof text_${name} - 1}},\n")
endforeach()
file(APPEND ${OUTPUT} "BuiltInDialect built_in_dialects[] = {\n${table}};\n"
                      "const uint32_t built_in_dialect_count = ${count};\n")
