// The tokens of LLVM IR.
#pragma once

#include "base/buffer.h"
#include "ir/name.h"
#include "languages/llvm/keywords.h"

// Punctuation is its own character.
enum {
  LEX_END = 128,
  LEX_INVALID,
  LEX_WORD,
  LEX_INTEGER_TYPE,
  LEX_KEY, // a label or the name of a field, with its colon
  LEX_LOCAL,
  LEX_GLOBAL,
  LEX_COMDAT,
  LEX_METADATA,      // `!0`
  LEX_METADATA_NAME, // `!dbg`, `!DIFile`
  LEX_GROUP,         // `#0`
  LEX_RECORD,        // `#dbg_value`
  LEX_SUMMARY,       // `^0`
  LEX_INTEGER,
  LEX_FLOAT,
  LEX_STRING,
  LEX_ELLIPSIS,
};

typedef struct {
  Span span;
  uint8_t kind;
  uint8_t word_class, value; // of a LEX_WORD; else WORD_PLAIN
  bool starts_line;
} Token;

// A NUL must follow the text, though not `end`.
typedef struct {
  const char *text;
  uint32_t at, end;
} Lexer;

void llvm_lex(Lexer *lexer, Token *token);

// The decimal number that `text` starts with, or UINT64_MAX if that is larger.
uint64_t llvm_number(Str text);

// The spaces of names. Values and blocks share one.
enum { SPACE_LOCAL, SPACE_TYPE, SPACE_GLOBAL, SPACE_COMDAT, SPACE_METADATA, SPACE_GROUP };

// `stem` is a name as written, without its sigil.
Name llvm_name(unsigned space, Str stem);
// The content of a string or quoted name, with its escapes undone.
void llvm_unquote(Str quoted, Buffer *out);

// `name` has its sigil.
static inline bool llvm_is_intrinsic(Str name) {
  return str_starts_with(name, "@llvm.") || str_starts_with(name, "@\"llvm.");
}
