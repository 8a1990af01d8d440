#include "cli/input.h"

#include "base/limits.h"
#include "cli/commands.h"
#include "languages/languages.h"
#include "logs/header.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#define SIGNATURE(bytes, description)                                                              \
  { {bytes, sizeof(bytes) - 1}, description }
#define UTF16 "UTF-16 text; convert it to UTF-8"
#define BITCODE "LLVM bitcode, not text; convert it with llvm-dis"
#define SPIRV_BINARY "a SPIR-V binary, not text; convert it with spirv-dis"

static const struct {
  Str start;
  const char *description;
} SIGNATURES[] = {
    SIGNATURE("ML\xefR", "MLIR bytecode, not text; convert it with mlir-opt"),
    SIGNATURE("BC\xc0\xde", BITCODE),
    SIGNATURE("\xde\xc0\x17\x0b", BITCODE),
    SIGNATURE("\x03\x02\x23\x07", SPIRV_BINARY),
    SIGNATURE("\x07\x23\x02\x03", SPIRV_BINARY),
    SIGNATURE("\xff\xfe", UTF16),
    SIGNATURE("\xfe\xff", UTF16),
};

// What the content is if it is not our kind of text, or NULL.
static const char *foreign_format(Str content) {
  for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++)
    if (str_common_prefix(content, SIGNATURES[i].start) == SIGNATURES[i].start.size)
      return SIGNATURES[i].description;
  const char *c = content.data;
  bool alternates = content.size >= 4 && !c[0] != !c[1] && !c[0] == !c[2] && !c[1] == !c[3];
  return alternates ? UTF16 : NULL;
}

static bool is_standard_input(const char *path) {
  return strcmp(path, "-") == 0;
}

static int read_content(const char *path, Buffer *content) {
  struct stat status;
  if (is_standard_input(path))
    return buffer_read_stream(content, stdin, LIMIT_DOCUMENT_BYTES);
  if (stat(path, &status) == 0 && status.st_size > LIMIT_DOCUMENT_BYTES)
    return EFBIG;
  return buffer_read_file(content, path, LIMIT_DOCUMENT_BYTES);
}

static Document *read_document(const char *path, const Language *language, const void *environment,
                               bool keeps_mark, Buffer *problem) {
  Buffer content = {0};
  int error = read_content(path, &content);
  Str text = buffer_str(&content);
  language = language ? language : language_of_file(path, text);
  language = language ? language : language_of_log(text);
  Document *document = NULL;
  if (error == EFBIG) {
    buffer_format(problem, "%s: larger than the limit of 1 GiB\n", path);
  } else if (error) {
    buffer_format(problem, "%s: %s\n", path, strerror(error));
  } else if (foreign_format(text)) {
    buffer_format(problem, "%s: this is %s\n", path, foreign_format(text));
  } else if (!language) {
    buffer_format(problem, "%s: cannot tell the language; name it with --language\n", path);
  } else {
    if (!keeps_mark && str_starts_with(text, "\xef\xbb\xbf"))
      text = str_from(text, 3);
    document = document_of_text(language, text_adopt(buffer_take(&content), text), environment,
                                DEFAULT_SEGMENT_BYTES);
  }
  buffer_free(&content);
  return document;
}

Document *input_read(const char *path, const Language *language, const void *environment,
                     Buffer *problem) {
  return read_document(path, language, environment, false, problem);
}

Document *input_read_exactly(const char *path, const Language *language, const void *environment,
                             Buffer *problem) {
  return read_document(path, language, environment, true, problem);
}

bool input_accepts(const char *command, const Operands *paths, const Language *language) {
  unsigned standard_inputs = 0;
  VEC_EACH (path, paths)
    if (is_standard_input(*path))
      standard_inputs++;
  if (paths->count == 0)
    usage_error("%s needs a file, or - for standard input", command);
  else if (standard_inputs > 1)
    usage_error("standard input can be read only once");
  else if (standard_inputs > 0 && !language)
    usage_error("standard input needs --language");
  else
    return true;
  return false;
}

Project *input_project(Projects *projects, const char *path, const Strings *own_dialects,
                       Buffer *problems) {
  // Standard input counts as a file in the working directory.
  char *absolute = realpath(is_standard_input(path) ? "." : path, NULL);
  Buffer place = {0};
  if (absolute)
    buffer_format(&place, is_standard_input(path) ? "%s/-" : "%s", absolute);
  Project *project = projects_find(projects, place.data, own_dialects, problems);
  buffer_free(&place);
  free(absolute);
  return project;
}

const Language *input_language(const char *id) {
  const Language *language = id ? language_with_id(id) : NULL;
  if (language)
    return language;
  Buffer known = {0};
  for (const Language *const *each = LANGUAGES; *each; each++)
    buffer_format(&known, known.size ? ", %s" : "%s", (*each)->id);
  usage_error("unknown language '%s'; expected one of %s", id ? id : "", buffer_str(&known).data);
  buffer_free(&known);
  return NULL;
}
