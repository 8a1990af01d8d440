#include "syntax/cutter.h"

#include "base/limits.h"

_Static_assert(LIMIT_DOCUMENT_BYTES <= 1 << 30, "an offset must fit PieceEnd.last_byte");

enum { FIRST_WINDOW = 16 * 1024, USUAL_WINDOW = 256 * 1024, KEPT_WINDOW = 8 * 1024 * 1024 };

#define NO_PIECE UINT32_MAX

Scanner scanner_start(SegmentTree *segment_tree, uint32_t offset) {
  Scanner scanner = {.segment_tree = segment_tree, .offset = offset, .window = {offset, offset}};
  Str whole = segment_tree->strips.count ? (Str){0} : text_contiguous(segment_tree->text);
  // Only the window turns a byte order mark into line breaks.
  if (whole.size > PRESCAN_STRETCH_BYTES && !str_starts_with(whole, "\xEF\xBB\xBF")) {
    scanner.prescan = xmalloc(sizeof *scanner.prescan);
    *scanner.prescan = (Prescan){.syntax = segment_tree->syntax, .text = whole};
  }
  return scanner;
}

void scanner_stop(Scanner *scanner) {
  if (scanner->prescan)
    prescan_free(scanner->prescan);
  free(scanner->prescan);
  if (scanner->segment_tree->window.capacity > KEPT_WINDOW)
    buffer_free(&scanner->segment_tree->window);
}

// Starts the window at the next piece. It grows, since an edit needs little and an opening all.
static void move_window(Scanner *scanner) {
  SegmentTree *segment_tree = scanner->segment_tree;
  uint64_t size = span_size(scanner->window);
  if (size < USUAL_WINDOW || scanner->offset == scanner->window.start)
    size = size ? size * 4 : FIRST_WINDOW;
  uint32_t left = text_size(segment_tree->text) - scanner->offset;
  scanner->window =
      (Span){scanner->offset, scanner->offset + (size < left ? (uint32_t)size : left)};
  buffer_truncate(&segment_tree->window, 0);
  segment_tree_copy(segment_tree, scanner->window, &segment_tree->window);
}

// Returns the text of the next piece.
static const char *scan_in_window(Scanner *scanner, ScannedPiece *piece) {
  const SegmentTree *segment_tree = scanner->segment_tree;
  for (;; move_window(scanner)) {
    if (scanner->offset == scanner->window.end)
      continue;
    Str window = buffer_str(&segment_tree->window);
    // The window may have cut the piece or its lookahead short.
    if (scan_one_piece(segment_tree->syntax, window, scanner->window.start, scanner->offset,
                       piece) ||
        scanner->window.end == text_size(segment_tree->text))
      return window.data + (scanner->offset - scanner->window.start);
  }
}

bool scanner_next(Scanner *scanner, ScannedPieces *out) {
  SegmentTree *segment_tree = scanner->segment_tree;
  if (scanner->offset >= text_size(segment_tree->text))
    return false;
  ScannedPiece piece;
  const char *start = NULL;
  if (scanner->prescan) {
    piece = prescan_piece_at(scanner->prescan, scanner->offset);
    start = scanner->prescan->text.data + scanner->offset;
  } else {
    start = scan_in_window(scanner, &piece);
  }
  if (scanner->offset == 0 && piece.shape.indent == INDENT_NONE)
    piece.shape.indent = (int32_t)piece.lead;
  vec_push(out, piece);
  uint32_t size = span_size(piece.span);
  segment_tree->excess = tally_piece(&scanner->tally, piece.shape, (Str){start, size}, piece.lead);
  segment_tree->excess_offset = scanner->offset + (piece.lead < size ? piece.lead : 0);
  scanner->offset += size;
  return !segment_tree->excess;
}

// For a piece that starts a statement all of whose regions surely close.
typedef struct {
  uint32_t last; // its last piece, else NO_PIECE
  uint32_t depth;
} Extent;

typedef struct {
  uint32_t first; // piece of the statement, or NO_PIECE if that is not among these
  uint32_t depth;
  int32_t indent;
} OpenStatement;

static void find_extents(const ScannedPiece *pieces, uint32_t count, Extent *extents) {
  VEC(OpenStatement) open = {0};
  for (uint32_t i = 0; i < count; i++) {
    Piece shape = pieces[i].shape;
    OpenStatement statement = {i, 0, 0};
    extents[i] = (Extent){NO_PIECE, 0};
    if (shape.closes && open.count && indents_agree(vec_last(&open).indent, shape.indent)) {
      statement = vec_pop(&open);
    } else if (shape.closes || shape.kind != PIECE_CODE) {
      open.count = 0;
      statement.first = NO_PIECE;
    }
    if (shape.opens) {
      vec_push(&open, (OpenStatement){statement.first, statement.depth ? statement.depth : 1,
                                      shape.indent});
    } else if (statement.first != NO_PIECE) {
      extents[statement.first] = (Extent){i, statement.depth};
      if (open.count && vec_last(&open).depth <= statement.depth)
        vec_last(&open).depth = statement.depth + 1;
    }
  }
  vec_free(&open);
}

// Siblings share a strip only at one indent: recovery from a missing delimiter cuts where that
// changes.
static bool can_join(const Cut *cut, const ScannedPiece *first, uint32_t end, uint32_t most_bytes) {
  Piece shape = cut->strip.shape;
  return shape.kind == PIECE_CODE && !shape.opens && !shape.closes &&
         shape.indent == first->shape.indent && end - cut->start <= most_bytes;
}

static void record_piece_ends(const ScannedPiece *pieces, Cuts *cuts) {
  VEC_EACH (cut, cuts) {
    cut->strip.piece_ends = xmalloc(cut->strip.pieces * sizeof(PieceEnd));
    EACH (end, cut->strip.piece_ends, cut->strip.pieces)
      *end = piece_end(pieces++, cut->start);
  }
}

void cut_pieces(const ScannedPiece *pieces, uint32_t count, uint32_t most_bytes, Cuts *out) {
  Extent *extents = xmalloc(count * sizeof *extents);
  find_extents(pieces, count, extents);
  for (uint32_t i = 0; i < count; i++) {
    const ScannedPiece *piece = &pieces[i];
    Extent extent = extents[i];
    bool whole =
        extent.last != NO_PIECE &&
        (extent.last == i || pieces[extent.last].span.end - piece->span.start <= most_bytes);
    if (!whole || !out->count ||
        !can_join(&vec_last(out), piece, pieces[extent.last].span.end, most_bytes))
      vec_push(out, (Cut){{.shape = piece->shape, .lead = piece->lead}, piece->span.start});
    Strip *strip = &vec_last(out).strip;
    strip->pieces++;
    if (whole) {
      strip->shape.opens = false;
      strip->pieces += extent.last - i;
      strip->depth = extent.depth > strip->depth ? extent.depth : strip->depth;
      i = extent.last;
    }
  }
  free(extents);
  record_piece_ends(pieces, out);
}
