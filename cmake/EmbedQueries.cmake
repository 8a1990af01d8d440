# A script that writes FILES, which lie in queries/, to OUTPUT as C. See server/syntax/query.h.

file(WRITE ${OUTPUT} "#include \"syntax/query.h\"\nQueryFile query_files[] = {\n")
foreach(path ${FILES})
  string(REGEX MATCH "([^/]+)/([^/]+)\\.scm$" matched "${path}")
  file(READ ${path} text)
  foreach(character "\\" "\"" "?")
    string(REPLACE "${character}" "\\${character}" text "${text}")
  endforeach()
  string(REPLACE "\n" "\\n\"\n\"" text "${text}")
  file(APPEND ${OUTPUT} "{.folder = \"${CMAKE_MATCH_1}\", .name = \"${CMAKE_MATCH_2}\", .text =\n\"${text}\"},\n")
endforeach()
file(APPEND ${OUTPUT} "{0}};\n")
