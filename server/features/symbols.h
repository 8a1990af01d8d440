// The outline of a document.
#pragma once

#include "analysis/analysis.h"

typedef enum {
  SYMBOL_SNAPSHOT,
  SYMBOL_MODULE,
  SYMBOL_FUNCTION,
  SYMBOL_GLOBAL,
  SYMBOL_ALIAS,
  SYMBOL_BLOCK,
  SYMBOL_CHECK_LABEL,
} SymbolKind;

#define NO_SYMBOL UINT32_MAX

typedef struct {
  SymbolKind kind;
  const char *name;    // never empty; the readable form of a mangled one
  const char *mangled; // as it is written, or NULL if that is `name`
  const char *detail;  // may be NULL
  Span span;
  Span selection;  // inside `span`
  uint32_t parent; // an earlier entry, or NO_SYMBOL
} Symbol;

typedef VEC(Symbol) Symbols;

// All strings are in `arena`.
Symbol symbol_of_op(Analysis *analysis, const Op *op, Arena *arena);
Symbol symbol_of_block(Analysis *analysis, const Region *region, uint32_t block, Arena *arena);

// Fills an empty list, in the order of the text. Blocks and aliases are held to LIMIT_LISTED each.
void find_outline(Analysis *analysis, Arena *arena, Symbols *out);
// The same without blocks, details and limits, for a search.
void find_named_symbols(Analysis *analysis, Arena *arena, Symbols *out);
// The name, or else the mangled name, that has the characters of the query in their order, in
// either case. NULL if neither has.
const char *symbol_matching_name(const Symbol *symbol, const char *query);
