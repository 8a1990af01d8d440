#include "logs/header.h"

#include "languages/languages.h"
#include "logs/lines.h"

static Timing take_timing(Str *title) {
  if (take_prefix(title, "Before "))
    return TAKEN_BEFORE;
  return take_prefix(title, "After ") ? TAKEN_AFTER : TAKEN_AT_START;
}

// `// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //`
static bool read_mlir_header(Str line, Header *header) {
  if (!take_prefix(&line, "// -----// IR Dump ") && !take_prefix(&line, "// *** IR Dump "))
    return false;
  header->format = LOG_MLIR;
  header->timing = take_timing(&line);
  line = str_before(str_before(line, " //-"), " ***");
  header->pass = str_before(line, " ('");
  Str operation = str_after(line, " ('");
  Str symbol = str_after(operation, "operation: @");
  take_suffix(&symbol, ")");
  header->scope = symbol;
  if (str_holds(str_before(operation, "'"), "func"))
    header->function = symbol;
  return true;
}

// Where `PASS on SCOPE` divides. The old pass manager's names are prose, which ends in `(name)`.
static size_t llvm_pass_size(Str title) {
  size_t after_prose = str_find(title, STR(") on "));
  if (after_prose != STR_NOT_FOUND)
    return after_prose + 1;
  Str pass = str_before(title, " on ");
  return str_holds(str_before(pass, "<"), " ") ? title.size : pass.size;
}

// The scope is `f`, `(f)`, `(f, g)`, `[module]` or `loop %l in function f`.
static Str llvm_function(Str scope) {
  if (str_holds(scope, " in function "))
    return str_after(scope, " in function ");
  if (take_prefix(&scope, "("))
    take_suffix(&scope, ")");
  bool is_other = str_is(scope, "[module]") || str_holds(scope, ", ") ||
                  str_holds(scope, "Loop at depth") || str_holds(scope, "<unnamed loop>");
  return is_other ? STR("") : scope;
}

// `; *** IR Dump After GVNPass on main ***`, with `#` for machine code, or with neither.
static bool read_llvm_header(Str line, Header *header) {
  if (!take_prefix(&line, "; "))
    take_prefix(&line, "# ");
  if (!take_prefix(&line, "*** IR Dump "))
    return false;
  header->format = LOG_LLVM;
  header->timing = take_timing(&line);
  Str title = str_before(line, " ***");
  if (take_suffix(&title, " omitted because no change"))
    header->content = CONTENT_UNCHANGED;
  else if (take_suffix(&title, " filtered out"))
    header->content = CONTENT_FILTERED;
  else if (take_suffix(&title, " (invalidated)"))
    header->content = CONTENT_DELETED;
  header->pass = (Str){title.data, llvm_pass_size(title)};
  header->scope = str_after(str_from(title, header->pass.size), " on ");
  if (!header->scope.size) {
    header->scope = str_after(line, " *** (function: ");
    take_suffix(&header->scope, ")");
  }
  header->function = llvm_function(header->scope);
  return true;
}

// `; IR before pass NAME`, and at last `; IR after last pass`.
static bool read_spirv_header(Str line, Header *header) {
  header->format = LOG_SPIRV;
  header->timing = take_prefix(&line, "; IR before pass ") ? TAKEN_BEFORE : TAKEN_AT_END;
  header->pass = header->timing == TAKEN_BEFORE ? line : STR("After the last pass");
  return header->timing == TAKEN_BEFORE || str_starts_with(line, "; IR after last pass");
}

// `JIT: compiler.cpp:164 -- HIR for shop:pick after pass Simplify:`
static bool read_hir_header(Str line, Header *header) {
  Str title = take_prefix(&line, "JIT:") ? str_after(line, " -- ") : STR("");
  take_suffix(&title, ":");
  header->format = LOG_HIR;
  header->pass = str_before(title, " for ");
  header->function = str_after(title, " for ");
  if (str_is(header->pass, "HIR")) {
    bool before = str_holds(title, " before pass ");
    const char *separator = before ? " before pass " : " after pass ";
    header->timing = before ? TAKEN_BEFORE : TAKEN_AFTER;
    header->pass = str_after(title, separator);
    header->function = str_before(header->function, separator);
  } else if (str_is(header->pass, "Initial HIR")) {
    header->timing = TAKEN_AT_START;
  } else if (str_is(header->pass, "Optimized HIR")) {
    header->timing = TAKEN_AT_END;
  } else {
    return false;
  }
  header->scope = header->function;
  return true;
}

// `### AFTER lowerTuples:`. The first word has no small letter, unlike a heading in Markdown.
static bool read_slang_header(Str line, Header *header) {
  if (!take_prefix(&line, "### ") || !take_suffix(&line, ":"))
    return false;
  Str word = str_before(line, " ");
  for (size_t i = 0; i < word.size; i++)
    if (word.data[i] >= 'a' && word.data[i] <= 'z')
      return false;
  header->format = LOG_SLANG;
  if (str_is(line, "LOWER-TO-IR"))
    header->timing = TAKEN_AT_START;
  else if (take_prefix(&line, "BEFORE "))
    header->timing = TAKEN_BEFORE;
  else
    header->timing = take_prefix(&line, "AFTER ") ? TAKEN_AFTER : TAKEN_AT_END;
  header->pass = line;
  return true;
}

bool read_header(Str line, Header *header) {
  static bool (*const READERS[])(Str, Header *) = {
      read_llvm_header, read_mlir_header, read_spirv_header, read_hir_header, read_slang_header};
  if (!line.size || line.data[0] == ' ')
    return false;
  take_prefix(&line, "\xef\xbb\xbf");
  line = skip_colours(line);
  if (!line.size || !strchr(";#*/J", line.data[0]))
    return false;
  line = str_trim(str_before(line, "\x1b"));
  for (size_t i = 0; i < COUNT_OF(READERS); i++) {
    *header = (Header){.pass = STR(""), .scope = STR(""), .function = STR("")};
    if (READERS[i](line, header))
      return true;
  }
  return false;
}

const Language *log_format_language(LogFormat format) {
  static const char *const IDS[] = {[LOG_MLIR] = "mlir",
                                    [LOG_LLVM] = "llvm",
                                    [LOG_SPIRV] = "spirv",
                                    [LOG_HIR] = "cinderx-hir",
                                    [LOG_SLANG] = "slang-ir"};
  return language_with_id(IDS[format]);
}

const Language *language_of_log(Str start) {
  if (start.size > LOG_RECOGNITION_BYTES)
    start.size = LOG_RECOGNITION_BYTES;
  while (start.size) {
    Str line = take_line(&start);
    Header header;
    // A heading in capitals is too common to go by.
    if (read_header(line, &header) && (header.format != LOG_SLANG || header.timing != TAKEN_AT_END))
      return log_format_language(header.format);
    if (str_starts_with(line, "; ModuleID = '"))
      return log_format_language(LOG_LLVM);
  }
  return NULL;
}
