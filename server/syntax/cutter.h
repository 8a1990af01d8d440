// Finds the pieces of a stretch of text, and groups them into strips.
#pragma once

#include "syntax/prescan.h"
#include "syntax/segment_tree.h"

typedef struct {
  SegmentTree *segment_tree;
  uint32_t offset;  // where the next piece starts
  Span window;      // of the text, which is in the segment tree's window
  Prescan *prescan; // in place of the window, when all of a large text is cut
  Tally tally;
} Scanner;

Scanner scanner_start(SegmentTree *segment_tree, uint32_t offset);
// Appends the next piece; false at the end of the text, or if it sets SegmentTree.excess.
bool scanner_next(Scanner *scanner, ScannedPieces *out);
void scanner_stop(Scanner *scanner);

typedef struct {
  Strip strip;
  uint32_t start;
} Cut;

typedef VEC(Cut) Cuts;

// The caller takes over each strip's `piece_ends`.
void cut_pieces(const ScannedPiece *pieces, uint32_t count, uint32_t most_bytes, Cuts *out);

static inline PieceEnd piece_end(const ScannedPiece *piece, uint32_t strip_start) {
  return (PieceEnd){piece->span.end - 1 - strip_start, piece->shape.closes, piece->shape.opens};
}

// Whether an opening and a closing piece, with nothing unbalanced between, surely belong together.
static inline bool indents_agree(int32_t opener, int32_t closer) {
  return opener == closer || opener == INDENT_NONE || closer == INDENT_NONE;
}
