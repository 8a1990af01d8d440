// What the syntax layer needs to know of a language, and what it hands to lowering.
#pragma once

#include "base/str.h"
#include "common/piece.h"

#include <tree_sitter/api.h>

// The cursor of piece.h over memory; memory_cursor.h has its functions.
typedef struct {
  const char *at, *end;
  const char *begin, *mark;
} MemoryCursor;

typedef struct {
  const TSLanguage *(*grammar)(void);
  Piece (*scan_piece)(MemoryCursor *cursor);
  const char *queries; // its folder of queries/
} Syntax;

// Where a region lies in its statement. Its content is not for the statement's lowering to read:
// that of a large region is cut out of the text.
typedef struct {
  Span inner;  // from the end of the opening piece to the start of the closing one
  bool empty;  // it holds no statement
  bool closed; // false if the closing piece is missing, which is reported elsewhere
} Body;

typedef struct {
  Span span; // with the blanks and comments before it
  const Body *bodies;
  uint32_t body_count;
} Statement;
