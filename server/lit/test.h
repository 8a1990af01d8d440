// A lit test as its comments describe it: the RUN lines, the FileCheck calls in them, and the check
// lines that those read. It is read anew after each edit. Spans are in document offsets.
#pragma once

#include "lit/shell.h"
#include "verify/verify.h"

#define LIT_NONE UINT32_MAX

typedef struct {
  Span keyword; // the first `RUN:`
  Span span;    // from there to the end of the last line that continues it
  Str text;     // joined, with the test's own substitutions made
  ShellCommands commands;
} RunLine;

// A part of the file that tools read as a file of its own: see lit/inputs.h.
typedef struct {
  Str name;  // as split-file writes it
  Span span; // whole lines, without the marker
} TestPart;

typedef struct {
  const RunLine *run;          // NULL if no call is written out, and CHECK is taken for the prefix
  const ShellCommand *command; // likewise
  Span checked;                // where its check lines are
  Indices prefixes;            // in LitTest.prefixes
  VEC(Str) definitions;        // of its -D options, as `NAME=VALUE`
  bool allows_unused_prefixes, scopes_variables, has_implicit_checks;
  // All of its options are known, and it has to succeed. Nothing else is warned about.
  bool is_certain;
} FileCheckCall;

typedef struct {
  Str name;
  bool is_comment; // such as COM
  bool is_certain; // some FileCheckCall of it is
  Indices checks;  // in LitTest.checks
} CheckPrefix;

typedef enum {
  CHECK_PLAIN,
  CHECK_NEXT,
  CHECK_SAME,
  CHECK_EMPTY,
  CHECK_NOT,
  CHECK_DAG,
  CHECK_LABEL,
  CHECK_COUNT,
  CHECK_COMMENT,
} CheckKind;

typedef struct {
  CheckKind kind;
  uint32_t prefix; // in LitTest.prefixes
  uint32_t line;
  Span directive; // from the prefix over the colon
  Span pattern;   // without the blanks around it
  Span blocks;    // indices in LitTest.blocks
  Span mentions;  // indices in LitTest.mentions
} Check;

// A `{{…}}` or `[[…]]` in a pattern.
typedef struct {
  Span span;
  Span regex; // may be empty
} PatternBlock;

// The name of a variable in a pattern.
typedef struct {
  Span name;
  uint32_t check, block;
  bool defines, is_numeric;
  // The first mention of the same variable. A name that is defined again starts another variable,
  // unless some use may see either definition, as under two prefixes.
  uint32_t variable;
  uint32_t option_of;  // the FileCheckCall whose -D defines the variable of a use, or LIT_NONE
  uint32_t unbound_in; // a certain FileCheckCall in which nothing does, or LIT_NONE
} VariableMention;

typedef struct {
  const Text *text;
  Str source;  // all of the text
  Str comment; // what starts the first RUN line, such as `//`
  Buffer bytes;
  Arena arena;

  VEC(RunLine) runs;
  VEC(Span) keywords; // all of lit's, such as `RUN:` and `REQUIRES:`
  bool always_fails;  // `XFAIL: *`
  VEC(TestPart) parts;
  VEC(FileCheckCall) calls;
  VEC(CheckPrefix) prefixes;
  Map prefix_by_name;

  // In the order of the text.
  VEC(Check) checks;
  VEC(PatternBlock) blocks;
  VEC(VariableMention) mentions;

  Diagnostics warnings; // in no order
  VEC(Edit) mendings;   // of the directives that warnings call misspelt or short of a colon
} LitTest;

// Whether a `RUN:` lies in or across `span`, and near enough to the start to make the text a test.
bool lit_may_be_test(const Text *text, Span span);
// NULL if the text has no RUN line, or is larger than LIMIT_TEST_BYTES. `text` is borrowed.
LitTest *lit_test_read(const Text *text);
void lit_test_free(LitTest *test);

static inline Str lit_text(const LitTest *test, Span span) {
  return str_slice(test->source, span);
}

// Where a part of LitTest.source lies.
static inline Span lit_span(const LitTest *test, Str part) {
  uint32_t start = (uint32_t)(part.data - test->source.data);
  return (Span){start, start + (uint32_t)part.size};
}

static inline Str lit_line(const LitTest *test, uint32_t line) {
  return lit_text(test, text_line(test->text, line));
}

// Counts from 1, for messages.
static inline uint32_t lit_line_number(const LitTest *test, uint32_t offset) {
  return text_line_of(test->text, offset) + 1;
}

// Each returns NULL if there is none.
const RunLine *lit_run_on_line(const LitTest *test, uint32_t line);
const Check *lit_check_on_line(const LitTest *test, uint32_t line);
const VariableMention *lit_mention_at(const LitTest *test, uint32_t offset);
const CheckPrefix *lit_prefix_named(const LitTest *test, Str name);

bool lit_call_has_prefix(const FileCheckCall *call, uint32_t prefix);
// Replaces the content of `out` by the checks that a call reads, in the order of the text.
void lit_checks_of(const LitTest *test, const FileCheckCall *call, Indices *out);
// The `NAME=VALUE` of the call's -D option for a variable; no data if it has none.
Str lit_option_for(const FileCheckCall *call, Str variable);
// Where a word of a RUN line's command is written, or else the line's keyword.
Span lit_place_in_run(const LitTest *test, const RunLine *run, Str word);
