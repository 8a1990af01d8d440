#include "cli/input.h"

#include "base/limits.h"
#include "base/os.h"
#include "cli/commands.h"
#include "languages/languages.h"
#include "logs/header.h"
#include "workspace/binary.h"

#include <errno.h>
#include <stdio.h>

static bool is_utf16(Str content) {
  const char *c = content.data;
  bool alternates = content.size >= 4 && !c[0] != !c[1] && !c[0] == !c[2] && !c[1] == !c[3];
  return alternates || str_starts_with(content, "\xff\xfe") || str_starts_with(content, "\xfe\xff");
}

static bool is_standard_input(const char *path) {
  return strcmp(path, "-") == 0;
}

static bool read_content(const char *path, Buffer *content, Buffer *problem) {
  int error = EFBIG;
  if (is_standard_input(path))
    error = buffer_read_stream(content, stdin, LIMIT_DOCUMENT_BYTES);
  else if (os_file_status(path).size <= LIMIT_DOCUMENT_BYTES)
    error = buffer_read_file(content, path, LIMIT_DOCUMENT_BYTES);
  if (error)
    buffer_format(problem, "%s: %s\n", path,
                  error == EFBIG ? "larger than the limit of 1 GiB" : strerror(error));
  return !error;
}

// Replaces the content by its text.
static bool convert(const char *path, const BinaryFormat *format, const char *toolchain,
                    Buffer *content, Buffer *problem) {
  Buffer text = {0};
  Buffer cause = {0};
  if (toolchain && os_file_status(toolchain).kind != OS_FOLDER)
    buffer_format(&cause, "the toolchain %s is not a folder", toolchain);
  bool converted =
      !cause.size && binary_to_text(format, buffer_str(content), toolchain, &text, &cause);
  if (!converted)
    buffer_format(problem, "%s: %s\n", path, cause.data);
  buffer_free(&cause);
  buffer_free(content);
  *content = text;
  return converted;
}

bool input_disassemble(const char *path, const char *toolchain, Buffer *text, Buffer *problem) {
  if (!read_content(path, text, problem))
    return false;
  const BinaryFormat *format = binary_format_of(buffer_str(text));
  if (!format)
    buffer_format(problem, "%s: this is not LLVM bitcode, a SPIR-V binary or MLIR bytecode\n",
                  path);
  return format && convert(path, format, toolchain, text, problem);
}

// It may take the content. A byte order mark is left out unless `keeps_mark`.
static Document *document_of_content(const char *path, Buffer *content, const Language *language,
                                     const void *environment, bool keeps_mark, Buffer *problem) {
  Str text = buffer_str(content);
  language = language ? language : language_of_file(path, text);
  language = language ? language : language_of_log(text);
  if (is_utf16(text)) {
    buffer_format(problem, "%s: this is UTF-16 text; convert it to UTF-8\n", path);
    return NULL;
  }
  if (!language) {
    buffer_format(problem, "%s: cannot tell the language; name it with --language\n", path);
    return NULL;
  }
  if (!keeps_mark && str_starts_with(text, "\xef\xbb\xbf"))
    text = str_from(text, 3);
  return document_of_text(language, text_adopt(buffer_take(content), text), environment,
                          DEFAULT_SEGMENT_BYTES);
}

Document *input_read(const char *path, const Language *language, const void *environment,
                     const char *toolchain, Buffer *problem) {
  Buffer content = {0};
  bool is_text = read_content(path, &content, problem);
  const BinaryFormat *format = is_text ? binary_format_of(buffer_str(&content)) : NULL;
  if (format) {
    is_text = convert(path, format, toolchain, &content, problem);
    language = binary_language(format);
  }
  Document *document =
      is_text ? document_of_content(path, &content, language, environment, false, problem) : NULL;
  buffer_free(&content);
  return document;
}

Document *input_read_exactly(const char *path, const Language *language, const void *environment,
                             Buffer *problem) {
  Buffer content = {0};
  bool is_text = read_content(path, &content, problem);
  const BinaryFormat *format = is_text ? binary_format_of(buffer_str(&content)) : NULL;
  if (format)
    buffer_format(problem, "%s: this is %s, not text\n", path, binary_name(format));
  Document *document =
      is_text && !format ? document_of_content(path, &content, language, environment, true, problem)
                         : NULL;
  buffer_free(&content);
  return document;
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
  char *absolute = path_resolve(is_standard_input(path) ? "." : path);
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
