#include "syntax/prescan.h"

// How far a thread reads past its stretch. That bounds the work that a wrong start wastes.
enum { REACH_BYTES = 8 * PRESCAN_STRETCH_BYTES };

bool scan_one_piece(const Syntax *syntax, Str text, uint32_t base, uint32_t start,
                    ScannedPiece *piece) {
  const char *at = text.data + (start - base);
  MemoryCursor cursor = {at, text.data + text.size, at, at + 1};
  piece->shape = syntax->scan_piece(&cursor);
  uint32_t size = cursor.mark > at ? (uint32_t)(cursor.mark - at) : 1;
  piece->span = (Span){start, start + size};
  piece->lead = cursor.begin < at + size ? (uint32_t)(cursor.begin - at) : size;
  return cursor.at != cursor.end;
}

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

static void scan_stretch(void *context, size_t item, unsigned worker) {
  (void)worker;
  Prescan *prescan = context;
  Str text = prescan->text;
  size_t start = smaller(prescan->batch.start + item * PRESCAN_STRETCH_BYTES, text.size);
  size_t end = smaller(start + PRESCAN_STRETCH_BYTES, text.size);
  const char *first = item ? memchr(text.data + start, '\n', end - start) : text.data + start;
  Str reach = {text.data, smaller(end + REACH_BYTES, text.size)};
  // A copy, since threads that write to neighbours in the array would slow each other.
  ScannedPieces pieces = prescan->stretches[item];
  pieces.count = 0;
  ScannedPiece piece;
  for (size_t at = first ? (size_t)(first - text.data) : end;
       at < end && scan_one_piece(prescan->syntax, reach, 0, (uint32_t)at, &piece);
       at = piece.span.end)
    vec_push(&pieces, piece);
  prescan->stretches[item] = pieces;
}

static void scan_batch(Prescan *prescan, uint32_t start) {
  prescan->batch = (Span){start, start + PRESCAN_STRETCHES * PRESCAN_STRETCH_BYTES};
  prescan->stretch = prescan->next = 0;
  parallel_for(PRESCAN_STRETCHES, 1, scan_stretch, prescan);
}

ScannedPiece prescan_piece_at(Prescan *prescan, uint32_t offset) {
  if (offset >= prescan->batch.end)
    scan_batch(prescan, offset);
  for (; prescan->stretch < PRESCAN_STRETCHES; prescan->stretch++, prescan->next = 0) {
    const ScannedPieces *pieces = &prescan->stretches[prescan->stretch];
    while (prescan->next < pieces->count && pieces->items[prescan->next].span.start < offset)
      prescan->next++;
    if (prescan->next == pieces->count)
      continue;
    if (pieces->items[prescan->next].span.start == offset)
      return pieces->items[prescan->next];
    break;
  }
  ScannedPiece piece;
  scan_one_piece(prescan->syntax, prescan->text, 0, offset, &piece);
  return piece;
}

void prescan_free(Prescan *prescan) {
  EACH (pieces, prescan->stretches, PRESCAN_STRETCHES)
    vec_free(pieces);
}
