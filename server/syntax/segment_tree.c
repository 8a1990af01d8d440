#include "syntax/segment_tree.h"

#include "syntax/cutter.h"
#include "syntax/nesting.h"

// A piece's end depends on up to two pieces after it, so an edit can move the ends of this many.
enum { PIECES_AFFECTED = 3 };

void segment_tree_init(SegmentTree *segment_tree, const Syntax *syntax, const Text *text,
                       uint32_t segment_bytes) {
  *segment_tree = (SegmentTree){
      .syntax = syntax, .text = text, .segment_bytes = segment_bytes, .reshaped = true};
}

static void free_segments(Segments *segments) {
  VEC_EACH (segment, segments) {
    vec_free(&(*segment)->strips);
    free(*segment);
  }
  vec_free(segments);
}

static void free_strip(Strip *strip) {
  if (strip)
    free(strip->piece_ends);
  free(strip);
}

static void drop_strips(SegmentTree *segment_tree) {
  VEC_EACH (strip, &segment_tree->strips)
    free_strip(*strip);
  vec_free(&segment_tree->strips);
  vec_free(&segment_tree->starts);
  segment_tree->reshaped = true;
}

void segment_tree_free(SegmentTree *segment_tree) {
  free_segments(&segment_tree->segments);
  free_segments(&segment_tree->dead);
  drop_strips(segment_tree);
  vec_free(&segment_tree->roots);
  vec_free(&segment_tree->faults);
  vec_free(&segment_tree->edited);
  buffer_free(&segment_tree->window);
}

void segment_tree_copy(const SegmentTree *segment_tree, Span span, Buffer *out) {
  static const char MARK[] = "\xEF\xBB\xBF";
  enum { MARK_SIZE = sizeof MARK - 1 };
  size_t start = out->size;
  text_copy(segment_tree->text, span, out);
  bool marked = span.start < MARK_SIZE;
  for (uint32_t i = 0; marked && i < MARK_SIZE; i++)
    marked = text_byte(segment_tree->text, i) == MARK[i];
  for (uint32_t at = span.start; marked && at < MARK_SIZE && at < span.end; at++)
    out->data[start + at - span.start] = '\n';
}

Strip *segment_tree_strip_at(const SegmentTree *segment_tree, uint32_t offset) {
  uint32_t low = 0;
  uint32_t high = segment_tree->strips.count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    if (segment_tree->starts.items[middle] <= offset)
      low = middle;
    else
      high = middle;
  }
  return high ? segment_tree->strips.items[low] : NULL;
}

// The strips [first, end) and the pieces that are now in their place.
typedef struct {
  uint32_t first, end;
  ScannedPieces pieces;
  uint32_t kept;  // leading pieces that belong to unchanged strips
  uint32_t shift; // of the text after the edit, modulo 2^32
} Recut;

static uint32_t first_affected_strip(const SegmentTree *segment_tree, uint32_t offset) {
  const Strip *touched = segment_tree_strip_at(segment_tree, offset);
  if (!touched)
    return 0;
  uint32_t offset_in_strip = offset - strip_span(segment_tree, touched).start;
  uint32_t pieces = 0; // that lie before the one with the edit
  while (pieces < PIECES_AFFECTED && pieces + 1 < touched->pieces &&
         touched->piece_ends[pieces].last_byte < offset_in_strip)
    pieces++;
  uint32_t first = touched->index;
  while (first > 0 && pieces < PIECES_AFFECTED)
    pieces += segment_tree->strips.items[--first]->pieces;
  return first;
}

// Scanning keeps no state, so all is as it was from the first old cut after the edit that a piece
// ends at.
static void scan_until_in_step(SegmentTree *segment_tree, Recut *recut, uint32_t old_end) {
  const uint32_t *starts = segment_tree->starts.items;
  Scanner scanner = scanner_start(segment_tree, starts[recut->first]);
  recut->end = recut->first;
  // A byte order mark may have come or gone, so the first bytes never count as unchanged.
  while (recut->end < segment_tree->strips.count &&
         (starts[recut->end] <= old_end || starts[recut->end] <= 3))
    recut->end++;
  while (scanner_next(&scanner, &recut->pieces)) {
    while (recut->end < segment_tree->strips.count &&
           starts[recut->end] + recut->shift < scanner.offset)
      recut->end++;
    if (starts[recut->end] + recut->shift == scanner.offset)
      break;
  }
  segment_tree->scanned_bytes += scanner.offset - starts[recut->first];
  scanner_stop(&scanner);
}

static bool has_pieces(const Strip *strip, uint32_t start, const ScannedPiece *pieces) {
  for (uint32_t i = 0; i < strip->pieces; i++) {
    PieceEnd old = strip->piece_ends[i];
    PieceEnd now = piece_end(&pieces[i], start);
    if (old.last_byte != now.last_byte || old.closes != now.closes || old.opens != now.opens)
      return false;
  }
  return true;
}

// Strips before the edit were scanned again only because their lookahead may have reached it.
static void keep_unchanged_strips(const SegmentTree *segment_tree, Recut *recut,
                                  uint32_t edit_start) {
  for (; recut->first < recut->end; recut->first++) {
    const Strip *strip = segment_tree->strips.items[recut->first];
    Span span = strip_span(segment_tree, strip);
    uint32_t kept = recut->kept + strip->pieces;
    if (span.end > edit_start || kept > recut->pieces.count)
      return;
    const ScannedPiece *last = &recut->pieces.items[kept - 1];
    if (!has_pieces(strip, span.start, recut->pieces.items + recut->kept) ||
        last->shape.kind != strip->shape.kind ||
        !indents_agree(last->shape.indent, strip->shape.indent))
      return;
    recut->kept = kept;
  }
}

static bool same_shape(const Strip *a, const Strip *b) {
  return a->shape.kind == b->shape.kind && a->shape.opens == b->shape.opens &&
         a->shape.closes == b->shape.closes && a->shape.indent == b->shape.indent &&
         a->depth == b->depth;
}

static bool fits_in_place(const SegmentTree *segment_tree, const Recut *recut, const Cuts *cuts) {
  bool fits = cuts->count == recut->end - recut->first;
  for (uint32_t i = 0; fits && i < cuts->count; i++)
    fits = same_shape(segment_tree->strips.items[recut->first + i], &cuts->items[i].strip);
  return fits;
}

static void update_in_place(SegmentTree *segment_tree, const Recut *recut, const Cuts *cuts) {
  for (uint32_t i = 0; i < cuts->count; i++) {
    Strip *strip = segment_tree->strips.items[recut->first + i];
    strip->lead = cuts->items[i].strip.lead;
    strip->pieces = cuts->items[i].strip.pieces;
    free(strip->piece_ends);
    strip->piece_ends = cuts->items[i].strip.piece_ends;
    if (strip->segment && !strip->segment->dirty) {
      strip->segment->dirty = true;
      vec_push(&segment_tree->edited, strip->segment);
    }
  }
}

static void replace_strips(SegmentTree *segment_tree, const Recut *recut, const Cuts *cuts) {
  uint32_t removed = recut->end - recut->first;
  // Wherever memory runs out, the list holds only what may be freed.
  vec_reserve(&segment_tree->strips, segment_tree->strips.count + cuts->count);
  for (uint32_t i = recut->first; i < recut->end; i++)
    free_strip(segment_tree->strips.items[i]);
  vec_splice(&segment_tree->strips, recut->first, removed, cuts->count);
  for (uint32_t i = 0; i < cuts->count; i++)
    segment_tree->strips.items[recut->first + i] = NULL;
  vec_splice(&segment_tree->starts, recut->first, removed, cuts->count);
  for (uint32_t i = 0; i < cuts->count; i++) {
    Strip *strip = xmalloc(sizeof *strip);
    *strip = cuts->items[i].strip;
    segment_tree->strips.items[recut->first + i] = strip;
  }
  uint32_t moved_end = removed == cuts->count ? recut->end : segment_tree->strips.count;
  for (uint32_t i = recut->first; i < moved_end; i++)
    segment_tree->strips.items[i]->index = i;
  segment_tree->reshaped = true;
}

static void place_strips(SegmentTree *segment_tree, const Recut *recut, const Cuts *cuts) {
  uint32_t *starts = segment_tree->starts.items;
  uint32_t shift = recut->shift;
  for (uint32_t i = 0; i < cuts->count; i++)
    starts[recut->first + i] = cuts->items[i].start;
  for (size_t i = recut->first + cuts->count, count = segment_tree->starts.count; i < count; i++)
    starts[i] += shift;
}

static bool is_cut(const SegmentTree *segment_tree) {
  return segment_tree->starts.count && (!segment_tree->excess || segment_tree->excess == TOO_DEEP);
}

static void cut_anew(SegmentTree *segment_tree, Span replaced, uint32_t size) {
  Recut recut = {.first = first_affected_strip(segment_tree, replaced.start),
                 .shift = size - span_size(replaced)};
  segment_tree->reshaped |= segment_tree->excess;
  segment_tree->excess = WITHIN_LIMITS;
  scan_until_in_step(segment_tree, &recut, replaced.end);
  if (segment_tree->excess) {
    vec_free(&recut.pieces);
    drop_strips(segment_tree);
    vec_push(&segment_tree->starts, text_size(segment_tree->text));
    return;
  }
  keep_unchanged_strips(segment_tree, &recut, replaced.start);
  // Room to grow, so that typing does not split a strip at once.
  uint32_t most_bytes = segment_tree->segment_bytes * (recut.end > recut.first ? 2 : 1);
  Cuts cuts = {0};
  if (recut.pieces.count > recut.kept)
    cut_pieces(recut.pieces.items + recut.kept, recut.pieces.count - recut.kept, most_bytes, &cuts);
  if (fits_in_place(segment_tree, &recut, &cuts))
    update_in_place(segment_tree, &recut, &cuts);
  else
    replace_strips(segment_tree, &recut, &cuts);
  place_strips(segment_tree, &recut, &cuts);
  vec_free(&cuts);
  vec_free(&recut.pieces);
}

void segment_tree_edit(SegmentTree *segment_tree, Span replaced, uint32_t size) {
  // Each of many changes in one large statement would scan all of it. Once they have cost more than
  // the whole text does, that is left to be cut once, when the tree settles.
  enum { ALWAYS_SCANNED_BYTES = 256 * 1024 };
  if (segment_tree->scanned_bytes > 2ULL * text_size(segment_tree->text) + ALWAYS_SCANNED_BYTES)
    drop_strips(segment_tree);
  if (is_cut(segment_tree))
    cut_anew(segment_tree, replaced, size);
}

void segment_tree_move(SegmentTree *segment_tree, uint32_t shift) {
  VEC_EACH (start, &segment_tree->starts)
    *start += shift;
  segment_tree->excess_offset += shift;
}

static void measure_strips(const Segments *segments) {
  VEC_EACH (segment, segments) {
    uint32_t offset = 0;
    VEC_EACH (strip, &(*segment)->strips) {
      (*strip)->offset = offset;
      offset += span_size(strip_span((*segment)->segment_tree, *strip));
    }
  }
}

void segment_tree_settle(SegmentTree *segment_tree) {
  if (!is_cut(segment_tree)) {
    drop_strips(segment_tree);
    uint32_t start = text_origin(segment_tree->text).offset;
    vec_push(&segment_tree->starts, start);
    cut_anew(segment_tree, (Span){start, start}, text_size(segment_tree->text) - start);
  }
  if (segment_tree->reshaped)
    nest_strips(segment_tree);
  measure_strips(segment_tree->reshaped ? &segment_tree->segments : &segment_tree->edited);
}

void segment_tree_finish(SegmentTree *segment_tree) {
  free_segments(&segment_tree->dead);
  segment_tree->edited.count = 0;
  segment_tree->scanned_bytes = 0;
  segment_tree->reshaped = false;
}
