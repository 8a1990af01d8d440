// Reads a language's style from queries/FOLDER/format.scm. docs/languages/adding.md lists the
// captures and properties.
#pragma once

#include "syntax/query.h"

// A property that is not set.
enum { UNSET = INT16_MIN };

// Widths count the characters of `step`, which are all alike.
typedef struct {
  const Query *query;
  Str step; // that a region or an open bracket indents by
  int statement_offset, label_offset, label_column;
  int continuation; // for a further line of a statement; UNSET leaves such lines alone
  int longest_gap;  // between tokens; UNSET leaves all gaps alone
} Style;

Style style_of(const Syntax *syntax);

enum {
  RULE_COMMENT = 1 << 0,
  RULE_STRING = 1 << 1,
  RULE_DOUBLED = 1 << 2,
  RULE_HANGING = 1 << 3,
  RULE_SPACE_BEFORE = 1 << 4,
  RULE_SPACE_AFTER = 1 << 5,
  RULE_SPACE_OUTERMOST = 1 << 6,
  RULE_OPTIONAL_BEFORE = 1 << 7,
  RULE_TIGHT_BEFORE = 1 << 8,
  RULE_TIGHT_AFTER = 1 << 9,
  RULE_KEEP_LINE = 1 << 10,
  RULE_KEEP_SPACING = 1 << 11,
  RULE_KEEP_BRACKETS = 1 << 12,
  RULE_KEEP_LAYOUT = 1 << 13,
  RULE_KEEP_REST = 1 << 14,
  RULE_OPTIONAL_AFTER = 1 << 15,
  RULE_KEY = 1 << 16,
  RULE_STATEMENT = 1 << 17,
};

// What the query says of one token.
typedef struct {
  uint32_t flags;
  // Where it goes if it starts a line. Each may be UNSET.
  int16_t column, end_column;
  int16_t offset;    // from the place of a statement, or of a line of a block in brackets
  int16_t continued; // on another line that continues a statement: from the indent of the statement
} TokenRule;

// Returns an array beside `leaves`, which the caller frees.
TokenRule *token_rules(const Style *style, const TokenTree *tree, const Leaves *leaves);
