#include "cli/import/import.h"

Strings include_folders_for(const Strings *given, const TdFileList *closure) {
  Strings folders = {0};
  VEC_EACH (folder, given)
    strings_add_once(&folders, str_of(*folder));
  VEC_EACH (file, closure)
    VEC_EACH (folder, &(*file)->folders)
      if (!holds_mlir_headers(*folder))
        strings_add_once(&folders, str_of(*folder));
  return folders;
}

void dumps_add(Dumps *dumps, Buffer *records, const TdFileList *closure) {
  ImportDump dump = {.records = buffer_str(records)};
  VEC_EACH (file, closure) {
    (*file)->was_read = true;
    vec_push(&dump.sources, &(*file)->source);
  }
  vec_push(&dumps->request.dumps, dump);
  vec_push(&dumps->texts, *records);
  *records = (Buffer){0};
}

bool dumps_convert(Dumps *dumps, const TdFiles *set, Buffer *file, Buffer *report) {
  VEC_EACH (each, &set->files)
    if (!(*each)->was_read || (*each)->is_incomplete)
      vec_push(&dumps->request.unread, &(*each)->source);
  return dialects_import(&dumps->request, file, report);
}

void dumps_free(Dumps *dumps) {
  VEC_EACH (dump, &dumps->request.dumps)
    vec_free(&dump->sources);
  VEC_EACH (text, &dumps->texts)
    buffer_free(text);
  vec_free(&dumps->request.dumps);
  vec_free(&dumps->request.unread);
  vec_free(&dumps->texts);
}
