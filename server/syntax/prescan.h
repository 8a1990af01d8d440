// Scans a large text on all cores, ahead of the scanner that cuts it.
//
// Each thread starts at a line break, which may or may not be where a piece starts. Scanning keeps
// no state, so what is found from one offset is right if the scanner really gets to that offset.
#pragma once

#include "base/parallel.h"
#include "base/vec.h"
#include "syntax/syntax.h"

typedef struct {
  Piece shape;
  Span span;
  uint32_t lead; // from its start to its first significant character
} ScannedPiece;

typedef VEC(ScannedPiece) ScannedPieces;

// Scans the piece at `start` of `text`, which lies at `base` in the document. Returns whether the
// scan ended before the text did, so that what follows that cannot matter.
bool scan_one_piece(const Syntax *syntax, Str text, uint32_t base, uint32_t start,
                    ScannedPiece *piece);

enum { PRESCAN_STRETCH_BYTES = 256 * 1024, PRESCAN_STRETCHES = PARALLEL_MOST_WORKERS };

// Zeroed, but for the first two members.
typedef struct {
  const Syntax *syntax;
  Str text;   // all of the document
  Span batch; // the stretches that were scanned last
  ScannedPieces stretches[PRESCAN_STRETCHES];
  uint32_t stretch, next; // the first piece that was not yet passed
} Prescan;

// The piece that starts at `offset`, which must not go back from call to call.
ScannedPiece prescan_piece_at(Prescan *prescan, uint32_t offset);
void prescan_free(Prescan *prescan);
