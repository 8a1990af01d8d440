// Finds the functions and modules in a snapshot, by the layout that compilers print. It parses
// nothing, so it keeps up with the disk, and an unknown dialect makes no difference.
#pragma once

#include "logs/header.h"

typedef enum {
  PART_TEXT,
  PART_TABLE, // MLIR's aliases, or LLVM's metadata and attribute groups
  PART_FUNCTION,
  PART_SYMBOL, // a declaration, a global, or whatever else has no parts of its own
  PART_MODULE,
  PART_BLOCK, // of the loop that a snapshot shows
} PartKind;

typedef struct {
  PartKind kind;
  Span span;    // whole lines of the snapshot's body
  Str name;     // without a sigil; may be empty
  uint32_t end; // the index after the parts inside it
  uint32_t indent;
} Part;

typedef VEC(Part) Parts;

typedef struct {
  Parts parts; // each module before its parts; the compiler's other output is in none
  bool is_loop, is_machine_code;
  bool is_diff; // each line starts with a blank, `+` or `-`
  bool is_cut;  // it ends in the middle of a function or module
} Layout;

// Replaces the content of `layout`, and reuses its memory.
void read_layout(const Header *header, Str body, Layout *layout);
// Appends the runs of lines between blank ones as PART_BLOCK, and all else as PART_TEXT.
void find_llvm_blocks(Str function_or_loop, Parts *parts);
