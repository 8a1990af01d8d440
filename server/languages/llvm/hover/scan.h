// Reads an operation's text again, for what the model does not keep. It reports no errors: what
// cannot be read is just not shown.
#pragma once

#include "languages/llvm/lexer.h"
#include "languages/llvm/types.h"

typedef struct {
  const Op *op; // NULL if there is none; then there are no tokens
  Buffer text;
  Lexer lexer;
  Token token;
  TermPool terms;
} Scan;

// Starts at the first token of `op`, which may be NULL. A scan may be opened again.
void scan_open(Scan *scan, const Op *op);
// The same for a span of the document's text.
void scan_open_text(Scan *scan, const Op *op, const Text *text, Span span);
void scan_free(Scan *scan);

// Goes to the token that starts at an offset of the scan's text.
void scan_seek(Scan *scan, uint32_t offset);

static inline Str scan_word(const Scan *scan) {
  return str_slice(buffer_str(&scan->text), scan->token.span);
}

static inline void scan_next(Scan *scan) {
  llvm_lex(&scan->lexer, &scan->token);
}

bool scan_accept(Scan *scan, unsigned kind);
bool scan_accept_word(Scan *scan, const char *word);
// Goes past the next token that is spelled so. False if there is none.
bool scan_past(Scan *scan, const char *spelling);
// Goes to the comma or the closing bracket that ends the present item of a list.
void scan_skip_item(Scan *scan);

// The content of the present string, or NULL if it is none or empty.
const char *scan_string(const Scan *scan, Arena *arena);
// What the present `!0`, `#0` or type name is defined by, or NULL.
const Def *scan_definition(const Scan *scan);
// Reads a type, free of aliases. NULL if none starts here. It holds until the scan is freed.
const Term *scan_type(Scan *scan, Analysis *analysis);

// Goes to the value of a field of a node such as `!DIFile(...)`. `key` has its colon.
bool scan_field(Scan *scan, const char *key);
// Opens the node that a field names, if it does.
bool scan_follow_field(Scan *scan, const char *key);
const char *scan_string_field(Scan *scan, const char *key, Arena *arena);
