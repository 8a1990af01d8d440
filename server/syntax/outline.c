#include "syntax/outline.h"

#include "syntax/cutter.h"
#include "syntax/nesting.h"

// A piece's end depends on up to two pieces behind it, so an edit can move the ends of this many.
enum { PIECES_AFFECTED = 3 };

void outline_init(Outline *outline, const Syntax *syntax, const Text *text,
                  uint32_t segment_bytes) {
  *outline =
      (Outline){.syntax = syntax, .text = text, .segment_bytes = segment_bytes, .reshaped = true};
}

static void free_segments(Segments *segments) {
  VEC_EACH (segment, segments) {
    vec_free(&(*segment)->strips);
    free(*segment);
  }
  vec_free(segments);
}

static void drop_strips(Outline *outline) {
  VEC_EACH (strip, &outline->strips)
    free(*strip);
  vec_free(&outline->strips);
  vec_free(&outline->starts);
  outline->reshaped = true;
}

void outline_free(Outline *outline) {
  free_segments(&outline->segments);
  free_segments(&outline->dead);
  drop_strips(outline);
  vec_free(&outline->roots);
  vec_free(&outline->faults);
  vec_free(&outline->edited);
  buffer_free(&outline->window);
}

void outline_copy(const Outline *outline, Span span, Buffer *out) {
  static const char MARK[] = "\xEF\xBB\xBF";
  enum { MARK_SIZE = sizeof MARK - 1 };
  size_t start = out->size;
  text_copy(outline->text, span, out);
  bool marked = span.start < MARK_SIZE;
  for (uint32_t i = 0; marked && i < MARK_SIZE; i++)
    marked = text_byte(outline->text, i) == MARK[i];
  for (uint32_t at = span.start; marked && at < MARK_SIZE && at < span.end; at++)
    out->data[start + at - span.start] = '\n';
}

Strip *outline_strip_at(const Outline *outline, uint32_t offset) {
  uint32_t low = 0;
  uint32_t high = outline->strips.count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(outline->starts.items[middle] <= offset ? &low : &high) = middle;
  }
  return high ? outline->strips.items[low] : NULL;
}

// The strips [first, end) and the pieces that are now in their place.
typedef struct {
  uint32_t first, end;
  ScannedPieces pieces;
  uint32_t kept;  // leading pieces that belong to unchanged strips
  uint32_t shift; // of the text behind the edit, modulo 2^32
} Recut;

static uint32_t first_affected_strip(const Outline *outline, uint32_t offset) {
  const Strip *touched = outline_strip_at(outline, offset);
  uint32_t first = touched ? touched->index : 0;
  for (uint32_t pieces = 0; first > 0 && pieces < PIECES_AFFECTED;)
    pieces += outline->strips.items[--first]->pieces;
  return first;
}

// Scanning keeps no state, so all is as it was from the first old cut behind the edit that a piece
// ends at.
static void scan_until_in_step(Outline *outline, Recut *recut, uint32_t old_end) {
  const uint32_t *starts = outline->starts.items;
  Scanner scanner = scanner_start(outline, starts[recut->first]);
  recut->end = recut->first;
  // A byte order mark may have come or gone, so the first bytes never count as unchanged.
  while (recut->end < outline->strips.count &&
         (starts[recut->end] <= old_end || starts[recut->end] <= 3))
    recut->end++;
  while (scanner_next(&scanner, &recut->pieces)) {
    while (recut->end < outline->strips.count && starts[recut->end] + recut->shift < scanner.offset)
      recut->end++;
    if (starts[recut->end] + recut->shift == scanner.offset)
      break;
  }
  scanner_stop(&scanner);
}

// Strips before the edit were scanned again only because their lookahead may have reached it.
static void keep_unchanged_strips(const Outline *outline, Recut *recut, uint32_t edit_start) {
  for (; recut->first < recut->end; recut->first++) {
    const Strip *strip = outline->strips.items[recut->first];
    uint32_t end = strip_span(outline, strip).end;
    uint32_t kept = recut->kept + strip->pieces;
    if (end > edit_start || kept > recut->pieces.count)
      return;
    const ScannedPiece *last = &recut->pieces.items[kept - 1];
    if (last->span.end != end || last->shape.opens != strip->shape.opens ||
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

static bool fits_in_place(const Outline *outline, const Recut *recut, const Cuts *cuts) {
  bool fits = cuts->count == recut->end - recut->first;
  for (uint32_t i = 0; fits && i < cuts->count; i++)
    fits = same_shape(outline->strips.items[recut->first + i], &cuts->items[i].strip);
  return fits;
}

static void update_in_place(Outline *outline, const Recut *recut, const Cuts *cuts) {
  for (uint32_t i = 0; i < cuts->count; i++) {
    Strip *strip = outline->strips.items[recut->first + i];
    strip->lead = cuts->items[i].strip.lead;
    strip->pieces = cuts->items[i].strip.pieces;
    if (strip->segment && !strip->segment->dirty) {
      strip->segment->dirty = true;
      vec_push(&outline->edited, strip->segment);
    }
  }
}

static void replace_strips(Outline *outline, const Recut *recut, const Cuts *cuts) {
  uint32_t removed = recut->end - recut->first;
  for (uint32_t i = recut->first; i < recut->end; i++)
    free(outline->strips.items[i]);
  vec_splice(&outline->strips, recut->first, removed, cuts->count);
  vec_splice(&outline->starts, recut->first, removed, cuts->count);
  for (uint32_t i = 0; i < cuts->count; i++) {
    Strip *strip = xmalloc(sizeof *strip);
    *strip = cuts->items[i].strip;
    outline->strips.items[recut->first + i] = strip;
  }
  uint32_t moved_end = removed == cuts->count ? recut->end : outline->strips.count;
  for (uint32_t i = recut->first; i < moved_end; i++)
    outline->strips.items[i]->index = i;
  outline->reshaped = true;
}

static void place_strips(Outline *outline, const Recut *recut, const Cuts *cuts) {
  uint32_t *starts = outline->starts.items;
  uint32_t shift = recut->shift;
  for (uint32_t i = 0; i < cuts->count; i++)
    starts[recut->first + i] = cuts->items[i].start;
  for (size_t i = recut->first + cuts->count, count = outline->starts.count; i < count; i++)
    starts[i] += shift;
}

static bool is_cut(const Outline *outline) {
  return outline->starts.count && (!outline->excess || outline->excess == TOO_DEEP);
}

static void cut_anew(Outline *outline, Span replaced, uint32_t size) {
  Recut recut = {.first = first_affected_strip(outline, replaced.start),
                 .shift = size - span_size(replaced)};
  outline->reshaped |= outline->excess;
  outline->excess = WITHIN_LIMITS;
  scan_until_in_step(outline, &recut, replaced.end);
  if (outline->excess) {
    vec_free(&recut.pieces);
    drop_strips(outline);
    vec_push(&outline->starts, text_size(outline->text));
    return;
  }
  keep_unchanged_strips(outline, &recut, replaced.start);
  // Room to grow, so that typing does not split a strip at once.
  uint32_t most_bytes = outline->segment_bytes * (recut.end > recut.first ? 2 : 1);
  Cuts cuts = {0};
  if (recut.pieces.count > recut.kept)
    cut_pieces(recut.pieces.items + recut.kept, recut.pieces.count - recut.kept, most_bytes, &cuts);
  if (fits_in_place(outline, &recut, &cuts))
    update_in_place(outline, &recut, &cuts);
  else
    replace_strips(outline, &recut, &cuts);
  place_strips(outline, &recut, &cuts);
  vec_free(&cuts);
  vec_free(&recut.pieces);
}

void outline_edit(Outline *outline, Span replaced, uint32_t size) {
  if (is_cut(outline))
    cut_anew(outline, replaced, size);
}

void outline_settle(Outline *outline) {
  if (!is_cut(outline)) {
    drop_strips(outline);
    vec_push(&outline->starts, 0);
    cut_anew(outline, (Span){0, 0}, text_size(outline->text));
  }
  if (outline->reshaped)
    nest_strips(outline);
}

void outline_finish(Outline *outline) {
  free_segments(&outline->dead);
  outline->edited.count = 0;
  outline->reshaped = false;
}
