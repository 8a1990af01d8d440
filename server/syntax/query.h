// Runs the files of queries/, which are built into the program, on token trees. Of the predicates
// it knows #eq?, #any-of?, and #match? with a pattern that is `^` and plain text.
#pragma once

#include "syntax/token_tree.h"

typedef struct Query Query;

typedef struct {
  const char *folder, *name, *text;
  Query *_Atomic compiled;
} QueryFile;

// Up to one without a name. cmake/EmbedQueries.cmake writes it.
extern QueryFile query_files[];

// The language's queries/FOLDER/NAME.scm, which must exist. It is compiled when it is first asked
// for, and lasts as long as the program. Any thread may ask.
const Query *query_named(const Syntax *syntax, const char *name);

uint32_t query_capture_count(const Query *query);
// Without the `@`.
Str query_capture_name(const Query *query, uint32_t capture);
uint32_t query_pattern_count(const Query *query);
// The value of the pattern's `(#set! key value)`. Its `data` is NULL if there is none.
Str query_property(const Query *query, uint32_t pattern, const char *key);

typedef struct {
  Span span;
  uint16_t capture, pattern;
} Capture;

typedef VEC(Capture) Captures;

// Fills an empty list, sorted by start and then by pattern. As in editors, later patterns are meant
// to override earlier ones.
void query_captures(const Query *query, const TokenTree *tree, Captures *out);
