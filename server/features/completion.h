// What may be written at the cursor.
#pragma once

#include "analysis/analysis.h"

typedef enum {
  COMPLETION_VALUE,
  COMPLETION_BLOCK,
  COMPLETION_FUNCTION,
  COMPLETION_SYMBOL,
  COMPLETION_ALIAS,
  COMPLETION_OPERATION,
  COMPLETION_TYPE,
  COMPLETION_KEYWORD,
} CompletionKind;

typedef struct {
  CompletionKind kind;
  const char *label;
  const char *detail, *snippet; // may be NULL
} Completion;

typedef struct {
  Span word;             // what is typed of it
  VEC(Completion) items; // the best first; the caller frees the list
} Completions;

// The strings are static or in `arena`.
Completions complete_at(Analysis *analysis, uint32_t offset, Arena *arena);
