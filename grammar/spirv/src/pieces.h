// Where SPIR-V's instructions and functions begin and end: see common/piece.h. Include a cursor
// first.
//
// Line breaks mean nothing to the assembler: an instruction runs up to the next opcode or `%id =`.
#pragma once

#include "../../common/scanning.h"

#include <string.h>

// Indentation says nothing here, so it is made up from where an instruction can stand.
enum { INDENT_MODULE, INDENT_FUNCTION };

static inline bool is_id_part(int c) {
  return is_letter(c) || is_digit(c) || c == '_';
}

static inline bool ends_word(int c) {
  return is_blank(c) || is_line_break(c) || c == ';' || c == '"' || c == '=' || c == CURSOR_END;
}

// Over blanks and comments. Returns whether it passed a line break.
static inline bool skip_gap(Cursor *cursor) {
  for (bool new_line = false;; new_line = true) {
    if (skip_blanks(cursor) == ';')
      cursor_skip_to(cursor, '\n', '\n');
    if (!is_line_break(cursor_peek(cursor)))
      return new_line;
    cursor_next(cursor);
  }
}

static inline void skip_word(Cursor *cursor) {
  while (!ends_word(cursor_peek(cursor)))
    cursor_next(cursor);
}

// The start of a word, which is enough to tell the opcodes that matter here.
typedef struct {
  char text[24];
} Word;

static inline Word read_word(Cursor *cursor) {
  Word word = {{0}};
  for (unsigned size = 0; !ends_word(cursor_peek(cursor)); cursor_next(cursor))
    if (size + 1 < sizeof word.text)
      word.text[size++] = (char)cursor_peek(cursor);
  return word;
}

#define WORD_IS(word, literal) (memcmp((word)->text, literal, sizeof(literal)) == 0)
#define WORD_STARTS(word, literal) (memcmp((word)->text, literal, sizeof(literal) - 1) == 0)

static inline bool is_opcode(const Word *word) {
  return WORD_STARTS(word, "Op") && word->text[2] >= 'A' && word->text[2] <= 'Z';
}

static inline bool opens_function(const Word *word) {
  return WORD_IS(word, "OpFunction") || WORD_IS(word, "OpGraphARM");
}

static inline bool closes_function(const Word *word) {
  return WORD_IS(word, "OpFunctionEnd") || WORD_IS(word, "OpGraphEndARM");
}

static inline bool stands_in_module(const Word *word) {
  return WORD_STARTS(word, "OpType") || WORD_STARTS(word, "OpConstant") ||
         WORD_STARTS(word, "OpSpecConstant") || WORD_STARTS(word, "OpDecorat") ||
         WORD_STARTS(word, "OpMember") || WORD_STARTS(word, "OpSource") ||
         WORD_STARTS(word, "OpExecutionMode") || WORD_IS(word, "OpName") ||
         WORD_IS(word, "OpString") || WORD_IS(word, "OpEntryPoint") ||
         WORD_IS(word, "OpMemoryModel") || WORD_IS(word, "OpCapability") ||
         WORD_IS(word, "OpExtension") || WORD_IS(word, "OpExtInstImport") ||
         WORD_IS(word, "OpVariable") || opens_function(word);
}

static inline bool take_opcode_start(Cursor *cursor) {
  return take(cursor, "Op") && cursor_peek(cursor) >= 'A' && cursor_peek(cursor) <= 'Z';
}

// Whether a line inside a string is an instruction, so that the closing quote must be missing. A
// shader's source text may well have lines that start like an opcode.
static inline bool interrupts_string(Cursor *cursor, bool is_source) {
  if (!take(cursor, "%"))
    return !is_source && take_opcode_start(cursor);
  while (is_id_part(cursor_peek(cursor)))
    cursor_next(cursor);
  skip_blanks(cursor);
  if (!take(cursor, "="))
    return false;
  skip_blanks(cursor);
  return take_opcode_start(cursor);
}

// Behind the opening quote. False if the piece ends inside the string.
// Source text may hold assembly, so there only the line after the first can interrupt it.
static inline bool skip_string(Cursor *cursor, bool is_source) {
  for (bool may_interrupt = true;;) {
    cursor_skip_to(cursor, '"', '\\');
    if (take(cursor, "\""))
      return true;
    if (take(cursor, "\\")) {
      if (!take(cursor, "\""))
        take(cursor, "\\");
      continue;
    }
    cursor_mark(cursor);
    if (cursor_peek(cursor) == CURSOR_END)
      return false;
    while (is_line_break(skip_blanks(cursor)))
      cursor_next(cursor);
    if (may_interrupt && interrupts_string(cursor, is_source))
      return false;
    may_interrupt = !is_source;
  }
}

typedef struct {
  Word opcode;
  bool fresh_line; // the next token is the first on its line
  bool is_local;   // it names the Function storage class
} Scan;

// From the start of a piece over `%id =` and the opcode, as far as they are there. False if the
// piece ends with them.
static inline bool scan_head(Cursor *cursor, Scan *scan) {
  bool has_result = cursor_peek(cursor) == '%';
  if (has_result) {
    skip_word(cursor);
    cursor_mark(cursor);
    scan->fresh_line = skip_gap(cursor);
  }
  if (take(cursor, "=")) {
    has_result = true;
    cursor_mark(cursor);
    scan->fresh_line = skip_gap(cursor);
  } else if (scan->fresh_line) {
    return true;
  }
  if (cursor_peek(cursor) == '%' || ends_word(cursor_peek(cursor)))
    return true;
  Word word = read_word(cursor);
  // An end takes no result: the line before is unfinished, or this one is broken and ends nothing.
  bool is_misplaced_end = has_result && closes_function(&word);
  if (is_misplaced_end && scan->fresh_line)
    return false;
  if (!is_misplaced_end)
    scan->opcode = word;
  scan->fresh_line = false;
  cursor_mark(cursor);
  return !closes_function(&scan->opcode);
}

// Over an id. False if it is the result of the next instruction, even one that lacks its `=`.
static inline bool scan_id(Cursor *cursor, Scan *scan) {
  bool leads_line = scan->fresh_line;
  skip_word(cursor);
  skip_blanks(cursor);
  scan->fresh_line = leads_line && skip_gap(cursor);
  if (cursor_peek(cursor) == '=')
    return false;
  if (leads_line && !scan->fresh_line && cursor_peek(cursor) == 'O') {
    if (take_opcode_start(cursor))
      return false;
    skip_word(cursor);
  }
  cursor_mark(cursor);
  return true;
}

// Over one operand. False if the piece ends before it.
static inline bool scan_operand(Cursor *cursor, Scan *scan) {
  scan->fresh_line |= skip_gap(cursor);
  int c = cursor_peek(cursor);
  if (c == '%')
    return scan_id(cursor, scan);
  if (c == CURSOR_END || (c == '=' && scan->fresh_line))
    return false;
  if (take(cursor, "\"")) {
    bool is_source = WORD_STARTS(&scan->opcode, "OpSource") || WORD_IS(&scan->opcode, "OpString");
    if (!skip_string(cursor, is_source))
      return false;
  } else if (!take(cursor, "=")) {
    Word word = read_word(cursor);
    if (is_opcode(&word))
      return false;
    scan->is_local |= WORD_IS(&word, "Function") && WORD_IS(&scan->opcode, "OpVariable");
  }
  scan->fresh_line = false;
  cursor_mark(cursor);
  return true;
}

// Over the blanks and comments before a piece. Stops after a header of `spirv-opt --print-all`.
static inline bool skip_to_piece(Cursor *cursor) {
  for (;;) {
    while (is_line_break(skip_blanks(cursor)))
      cursor_next(cursor);
    cursor_begin(cursor);
    if (!take(cursor, ";"))
      return false;
    bool is_header = take(cursor, " IR ") &&
                     take(cursor, cursor_peek(cursor) == 'b' ? "before pass " : "after last pass");
    cursor_skip_to(cursor, '\n', '\n');
    if (is_header)
      return true;
  }
}

static inline Piece scan_piece(Cursor *cursor) {
  if (skip_to_piece(cursor)) {
    cursor_mark(cursor);
    return (Piece){PIECE_SNAPSHOT, false, false, INDENT_MODULE};
  }
  if (cursor_peek(cursor) == CURSOR_END) {
    cursor_mark(cursor);
    return (Piece){PIECE_BLANK, false, false, INDENT_MODULE};
  }
  Scan scan = {{{0}}, false, false};
  for (bool more = scan_head(cursor, &scan); more;)
    more = scan_operand(cursor, &scan);
  bool closes = closes_function(&scan.opcode);
  bool outermost = closes || (stands_in_module(&scan.opcode) && !scan.is_local);
  return (Piece){PIECE_CODE, closes, opens_function(&scan.opcode),
                 outermost ? INDENT_MODULE : INDENT_FUNCTION};
}
