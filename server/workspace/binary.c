#include "workspace/binary.h"

#include "base/limits.h"
#include "base/os.h"
#include "languages/languages.h"
#include "workspace/toolchain.h"

enum { MOST_OPTIONS = 3, MOST_SECONDS = 300, QUOTED_BYTES = 300 };

struct BinaryFormat {
  const char *magic, *other_magic;
  const char *name, *language, *program;
  const char *options[MOST_OPTIONS]; // it reads standard input and writes standard output
  const char *too_old;               // what it says of a file from a later version, or NULL
};

static const BinaryFormat FORMATS[] = {
    {"BC\xc0\xde", "\xde\xc0\x17\x0b", "LLVM bitcode", "llvm", "llvm-dis", {"-o", "-", "-"}, NULL},
    {"\x03\x02\x23\x07",
     "\x07\x23\x02\x03",
     "a SPIR-V binary",
     "spirv",
     "spirv-dis",
     {"--no-color", "-"},
     NULL},
    {"ML\xefR",
     NULL,
     "MLIR bytecode",
     "mlir",
     "mlir-opt",
     {"--allow-unregistered-dialect", "--mlir-print-debuginfo", "-"},
     "is newer than the current version"},
};

const BinaryFormat *binary_format_of(Str content) {
  EACH (format, FORMATS, COUNT_OF(FORMATS))
    if (str_starts_with(content, format->magic) ||
        (format->other_magic && str_starts_with(content, format->other_magic)))
      return format;
  return NULL;
}

const char *binary_name(const BinaryFormat *format) {
  return format->name;
}

const Language *binary_language(const BinaryFormat *format) {
  return language_with_id(format->language);
}

static OsProgramResult run(const BinaryFormat *format, const char *program, Str content) {
  const char *arguments[MOST_OPTIONS + 2] = {program};
  memcpy(arguments + 1, format->options, sizeof format->options);
  return os_run_program(&(OsProgramCall){.arguments = arguments,
                                         .input = content,
                                         .most_bytes = LIMIT_DOCUMENT_BYTES,
                                         .seconds = MOST_SECONDS});
}

static unsigned long number_after(const char *text, const char *lead) {
  const char *found = strstr(text, lead);
  return found ? strtoul(found + strlen(lead), NULL, 10) : 0;
}

// From llvm-dis's `(Producer: 'LLVM22.1.0' Reader: 'LLVM 14.0.6')`: the first, if it is the later.
static unsigned long later_llvm_version(const OsProgramResult *result) {
  const char *errors = buffer_str(&result->errors).data;
  unsigned long producer = number_after(errors, "Producer: 'LLVM");
  return producer > number_after(errors, "Reader: 'LLVM") ? producer : 0;
}

static void explain(const BinaryFormat *format, const char *program, const OsProgramResult *result,
                    Buffer *problem) {
  const char *errors = buffer_str(&result->errors).data;
  buffer_format(problem, "this is %s, and %s ", format->name, program);
  if (result->not_started)
    buffer_format(problem, "could not be started: %s", result->not_started);
  else if (result->timed_out)
    buffer_format(problem, "took more than %d seconds to read it", MOST_SECONDS);
  else if (result->truncated)
    buffer_add_string(problem, "makes more than the limit of 1 GiB of text from it");
  else if (later_llvm_version(result))
    buffer_format(problem,
                  "is too old for it; name the folder of LLVM %lu or later as the toolchain",
                  later_llvm_version(result));
  else if (format->too_old && strstr(errors, format->too_old))
    buffer_add_string(problem,
                      "is too old for it; name the folder of a later one as the toolchain");
  else
    buffer_add_string(
        problem,
        "cannot read it; it is damaged, or needs a later or another build of that program");
  size_t line = strcspn(errors, "\r\n");
  if (line)
    buffer_format(problem, " (%.*s)", (int)(line < QUOTED_BYTES ? line : QUOTED_BYTES), errors);
}

// Debian installs several versions side by side, and the plain name is often not the latest.
static char *find_version(const BinaryFormat *format, unsigned long version) {
  Buffer name = {0};
  buffer_format(&name, "%s-%lu", format->program, version);
  char *program = toolchain_find(NULL, name.data);
  buffer_free(&name);
  return program;
}

bool binary_to_text(const BinaryFormat *format, Str content, const char *toolchain, Buffer *text,
                    Buffer *problem) {
  char *program = toolchain_find(toolchain, format->program);
  if (!program) {
    buffer_format(
        problem,
        "this is %s, and %s was not found; install it, or name its folder as the toolchain",
        format->name, format->program);
    return false;
  }
  OsProgramResult result = run(format, program, content);
  unsigned long wanted = toolchain || result.succeeded ? 0 : later_llvm_version(&result);
  char *later = wanted ? find_version(format, wanted) : NULL;
  if (later) {
    free(program);
    program = later;
    os_program_result_free(&result);
    result = run(format, program, content);
  }
  // llvm-dis is content with a file that is cut off before its module.
  bool converted = result.succeeded && !result.truncated && result.output.size;
  if (converted)
    buffer_add(text, buffer_str(&result.output));
  else
    explain(format, program, &result, problem);
  os_program_result_free(&result);
  free(program);
  return converted;
}
