// Reads the input, up to a form feed, as settings, as the output of llvm-tblgen and as a dialect
// file. What follows the form feed is then verified as MLIR with that dialect.

#include "fuzz/fuzz.h"
#include "languages/dialect_import.h"
#include "languages/dialects.h"
#include "languages/languages.h"
#include "workspace/document.h"
#include "workspace/settings.h"

#include <unistd.h>

static void read_as_settings(Str input) {
  cJSON *json = cJSON_ParseWithLength(input.data, input.size);
  Settings settings = settings_default();
  Buffer problems = {0};
  settings_read(&settings, json, "/project", &problems);
  buffer_free(&problems);
  settings_free(&settings);
  cJSON_Delete(json);
}

static void read_as_records(Str input) {
  Buffer file = {0};
  Buffer report = {0};
  ImportRequest request = {.dumps = {&(ImportDump){.records = input}, 1, 1}};
  dialects_import(&request, &file, &report);
  buffer_free(&file);
  buffer_free(&report);
}

static Dialects *read_as_dialect(Str input) {
  char path[] = "dialect-XXXXXX";
  int file = mkstemp(path);
  fail_if(write(file, input.data, input.size) == (ssize_t)input.size ? NULL
                                                                     : "cannot write a file");
  close(file);
  Dialects *dialects = dialects_load((const char *[]){path}, 1, 0);
  unlink(path);
  return dialects;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str input = {size ? (const char *)data : "", size};
  size_t split = str_find(input, STR("\f"));
  Str json = {input.data, split == STR_NOT_FOUND ? size : split};
  read_as_settings(json);
  read_as_records(json);
  Dialects *dialects = read_as_dialect(json);
  Document *document =
      document_new(language_with_id("mlir"), str_from(input, json.size + (json.size < size)),
                   dialects, DEFAULT_SEGMENT_BYTES);
  document_update(document, NULL);
  fail_if(analysis_self_check(document->analysis));
  document_free(document);
  dialects_free(dialects);
  return 0;
}
