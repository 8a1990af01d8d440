#include "logs/excuses.h"

#include "ir/place.h"
#include "ir/walk.h"
#include "logs/lines.h"
#include "logs/parts.h"
#include "verify/catalogue.h"

#include <ctype.h>

// A stack dump has up to 256 frames.
enum { LONGEST_MESSAGE_LINES = 400, READ_LINE_BYTES = 512 };

typedef struct {
  Analysis *analysis;
  const Text *text;
  Buffer line;
  uint32_t preamble_end; // the offset of the module that follows a verifier's report
  bool is_lone_function;
  // What was found for the last diagnostic.
  uint32_t last_line;
  bool last_in_message;
  uint32_t root;
  bool root_is_judged, root_is_excused;
} Excuser;

static Str line_start(Excuser *excuser, uint32_t line) {
  Span span = text_line(excuser->text, line);
  if (span_size(span) > READ_LINE_BYTES)
    span.end = span.start + READ_LINE_BYTES;
  buffer_truncate(&excuser->line, 0);
  text_copy(excuser->text, span, &excuser->line);
  return buffer_str(&excuser->line);
}

static bool starts_with_any(Str line, const char *const *prefixes) {
  for (; *prefixes; prefixes++)
    if (str_starts_with(line, *prefixes))
      return true;
  return false;
}

static bool starts_ir(Str line) {
  static const char *const STARTS[] = {"module",
                                       "define ",
                                       "declare ",
                                       "attributes #",
                                       "source_filename",
                                       "target ",
                                       "//",
                                       ";",
                                       "*** IR Dump",
                                       "# ***",
                                       "Op",
                                       "fun ",
                                       "###",
                                       NULL};
  Str word = str_before(line, " ");
  bool is_assignment = str_starts_with(str_from(line, word.size), " = ");
  bool is_operation = str_holds(word, ".") && !str_holds(word, ":") && !str_holds(word, "/") &&
                      (word.data[0] == '"' || islower((unsigned char)word.data[0]));
  return is_assignment || is_operation || starts_with_any(line, STARTS);
}

// `error: text`, or that after a place or a program's name. `error:` alone is a label.
static bool is_diagnostic(Str line) {
  static const char *const KINDS[] = {
      "error: ", "fatal error: ", "warning: ", "note: ", "remark: ", NULL};
  Str place = str_before(line, " ");
  if (str_starts_with(place, ";") || str_starts_with(place, "//") || !str_ends_with(place, ":"))
    return false;
  if (!starts_with_any(line, KINDS))
    return starts_with_any(skip_colours(str_after(line, " ")), KINDS);
  Str message = str_trim(str_before(str_after(line, ": "), ";"));
  Str after_three_words = str_after(str_after(str_after(message, " "), " "), " ");
  return after_three_words.size && !str_holds(message, "%") && !str_holds(message, "@");
}

static bool starts_message(Str line) {
  static const char *const STARTS[] = {"Traceback (most recent call last):",
                                       "LLVM ERROR: ",
                                       "Stack dump:",
                                       "PLEASE submit a bug report",
                                       "UNREACHABLE executed",
                                       "terminate called ",
                                       "Segmentation fault",
                                       "thread '",
                                       NULL};
  if (line.size && line.data[0] == ESCAPE)
    return true;
  return starts_with_any(line, STARTS) || is_diagnostic(line) ||
         (str_holds(line, ": Assertion `") && !str_holds(str_before(line, ":"), " "));
}

// A message quotes a line of the input, and points into it from below.
static bool is_quoted(Excuser *excuser, uint32_t line) {
  Str below = str_trim(skip_colours(line_start(excuser, line + 1)));
  return str_is(str_before(below, "\x1b"), "^");
}

// A message goes on until a line that is not indented starts IR.
static bool is_in_message(Excuser *excuser, uint32_t first) {
  for (uint32_t line = first; line != UINT32_MAX && first - line < LONGEST_MESSAGE_LINES; line--) {
    if (line == excuser->last_line)
      return excuser->last_in_message;
    if (text_byte(excuser->text, text_line(excuser->text, line).start) == ' ')
      continue;
    Str text = line_start(excuser, line);
    if (starts_ir(skip_colours(text)) && !starts_message(skip_colours(text))) {
      if (!is_quoted(excuser, line))
        return false;
    } else if (starts_message(text)) {
      return true;
    }
  }
  return false;
}

// LLVM's verifier prints its complaint and the instructions in question, and front ends then print
// the module.
static uint32_t find_preamble_end(Excuser *excuser) {
  Str first = line_start(excuser, 0);
  if (!first.size || !isalpha((unsigned char)first.data[0]) || starts_ir(first))
    return 0;
  for (uint32_t line = 1; line < LONGEST_MESSAGE_LINES; line++)
    if (str_starts_with(line_start(excuser, line), "; ModuleID = '"))
      return text_line(excuser->text, line).start;
  return 0;
}

// A printer's comments and attribute groups show that the function was taken from a module.
static bool is_lone_function(Excuser *excuser) {
  static const char *const COMMENTS[] = {"; Function Attrs: ", "; Function Signature: ", ";  @ ",
                                         NULL};
  const Op *function = NULL;
  for (const Op *op = region_first(analysis_root(excuser->analysis, 0)); op; op = op_next(op)) {
    if (function || !(op->flags & OP_FUNCTION) || !op->region_count)
      return false;
    function = op;
  }
  if (!function || analysis_root_count(excuser->analysis) > 1)
    return false;
  uint32_t line = text_line_of(excuser->text, op_place(function, function->span).start);
  Str header = line_start(excuser, line);
  if (str_starts_with(header, "define ") &&
      (str_holds(header, ") #") || str_holds(header, "@julia_")))
    return true;
  return line > 0 && starts_with_any(line_start(excuser, line - 1), COMMENTS);
}

static bool shows_no_whole_ir(Excuser *excuser, const Region *root) {
  const Op *holder = root->parent;
  Buffer text = {0};
  text_copy(excuser->text, (Span){op_place(holder, holder->span).start, region_place(root).end},
            &text);
  Str body = buffer_str(&text);
  Header header;
  Layout layout = {0};
  if (read_header(take_line(&body), &header))
    read_layout(&header, body, &layout);
  vec_free(&layout.parts);
  buffer_free(&text);
  // Slang's snapshots are often saved without their last line.
  return layout.is_machine_code || layout.is_diff || (layout.is_cut && header.format != LOG_SLANG);
}

// The first root that reaches `offset`, or the last one.
static uint32_t root_reaching(const Analysis *analysis, uint32_t offset) {
  uint32_t low = 0;
  for (uint32_t high = analysis_root_count(analysis) - 1; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (region_place(analysis_root(analysis, middle)).end < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool is_in_excused_snapshot(Excuser *excuser, uint32_t offset) {
  Analysis *analysis = excuser->analysis;
  if (!(analysis_root(analysis, 0)->flags & REGION_IN_LOG))
    return false;
  uint32_t root = root_reaching(analysis, offset);
  if (root != excuser->root) {
    excuser->root = root;
    excuser->root_is_judged = false;
  }
  if (!excuser->root_is_judged)
    excuser->root_is_excused = shows_no_whole_ir(excuser, analysis_root(analysis, excuser->root));
  excuser->root_is_judged = true;
  return excuser->root_is_excused;
}

// A crash stops the compiler in the middle of a line.
static bool is_cut_line(Excuser *excuser, const Diagnostic *diagnostic, uint32_t line) {
  if (!(analysis_root(excuser->analysis, 0)->flags & REGION_IN_LOG))
    return false;
  Str text = line_start(excuser, line);
  if (str_holds(text, "LLVM ERROR: ") || str_holds(text, "PLEASE submit a bug report"))
    return true;
  return diagnostic->kind == DIAG_SYNTAX && (line + 2 >= text_line_count(excuser->text) ||
                                             starts_message(line_start(excuser, line + 1)));
}

static bool is_excused(Excuser *excuser, const Diagnostic *diagnostic) {
  uint32_t offset = diagnostic->span.start;
  bool names_global =
      diagnostic->kind == DIAG_UNDEFINED_SYMBOL || diagnostic->kind == DIAG_UNDEFINED_ALIAS;
  if (offset < excuser->preamble_end || (excuser->is_lone_function && names_global) ||
      is_in_excused_snapshot(excuser, offset))
    return true;
  uint32_t line = text_line_of(excuser->text, offset);
  excuser->last_in_message = is_in_message(excuser, line);
  excuser->last_line = line;
  return excuser->last_in_message || is_cut_line(excuser, diagnostic, line);
}

void excuse_compiler_output(Analysis *analysis, Diagnostics *diagnostics) {
  Excuser excuser = {
      .analysis = analysis, .text = analysis_text(analysis), .last_line = UINT32_MAX};
  bool is_prepared = false;
  uint32_t kept = 0;
  VEC_EACH (diagnostic, diagnostics) {
    bool is_problem = diagnostic->severity != SEVERITY_HINT;
    if (is_problem && !is_prepared &&
        analysis_language(analysis) == log_format_language(LOG_LLVM)) {
      excuser.preamble_end = find_preamble_end(&excuser);
      excuser.is_lone_function = is_lone_function(&excuser);
      is_prepared = true;
    }
    if (!is_problem || !is_excused(&excuser, diagnostic))
      diagnostics->items[kept++] = *diagnostic;
  }
  diagnostics->count = kept;
  buffer_free(&excuser.line);
}
