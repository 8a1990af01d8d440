#include "cli/import/import.h"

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
