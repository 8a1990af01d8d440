// Balanced delimiters always pair up plainly, however the text is indented. Where they are not
// balanced, indentation says which ones lack a partner, and where such a region begins or ends. So
// a missing brace disturbs its own statement and not the rest of the file.

#include "syntax/nesting.h"

#include "base/hash.h"
#include "base/limits.h"
#include "syntax/cutter.h"

#define NONE UINT32_MAX

// One end of a region.
typedef struct {
  uint32_t strip;
  int32_t indent;
  bool opens;
} Delimiter;

typedef VEC(Delimiter) Delimiters;

typedef struct {
  bool unclosed, unopened;
  uint32_t next; // strip of the same segment
} StripLink;

// A segment to be.
typedef struct {
  SegmentKind kind;
  uint32_t first, last, count; // strips
  uint32_t parent, hole;       // a draft and its hole
  uint32_t depth;
  int32_t indent;
  uint64_t empty_holes;
  Segment *segment;
} Draft;

typedef struct {
  SegmentTree *segment_tree;
  StripLink *links;
  VEC(Draft) drafts;
  Indices order; // of drafts, as in SegmentTree.segments
  Indices open;  // drafts whose last hole is being filled
} Nester;

static bool is_marker(const Strip *strip) {
  return strip->shape.kind == PIECE_SPLIT || strip->shape.kind == PIECE_SNAPSHOT;
}

static bool deeper(int32_t a, int32_t b) {
  return a != INDENT_NONE && b != INDENT_NONE && a > b;
}

// How many openers and closers plain pairing would leave over.
static void count_surplus(const Delimiters *doubtful, uint32_t *openers, uint32_t *closers) {
  VEC_EACH (delimiter, doubtful) {
    if (delimiter->opens)
      ++*openers;
    else if (*openers)
      --*openers;
    else
      ++*closers;
  }
}

static void blame_surplus(Nester *nester, Delimiters *doubtful) {
  uint32_t openers = 0;
  uint32_t closers = 0;
  count_surplus(doubtful, &openers, &closers);
  Delimiters open = {0};
  VEC_EACH (delimiter, doubtful) {
    if (delimiter->opens) {
      vec_push(&open, *delimiter);
      continue;
    }
    for (; openers && open.count && deeper(vec_last(&open).indent, delimiter->indent); openers--)
      nester->links[vec_pop(&open).strip].unclosed = true;
    if (open.count && !(closers && deeper(delimiter->indent, vec_last(&open).indent))) {
      open.count--;
    } else {
      nester->links[delimiter->strip].unopened = true;
      closers -= closers > 0;
    }
  }
  VEC_EACH (opener, &open)
    nester->links[opener->strip].unclosed = true;
  vec_free(&open);
  doubtful->count = 0;
}

// An opener and the next closer belong together if their indents agree. Cutting has paired those
// inside plain strips by the same rule. Only the delimiters that are left over are in doubt.
static void find_unpaired(Nester *nester) {
  Delimiters doubtful = {0};
  VEC_EACH (item, &nester->segment_tree->strips) {
    const Strip *strip = *item;
    Piece shape = strip->shape;
    if (is_marker(strip))
      blame_surplus(nester, &doubtful);
    if (shape.closes && doubtful.count && vec_last(&doubtful).opens &&
        indents_agree(vec_last(&doubtful).indent, shape.indent))
      doubtful.count--;
    else if (shape.closes)
      vec_push(&doubtful, (Delimiter){strip->index, shape.indent, false});
    if (shape.opens)
      vec_push(&doubtful, (Delimiter){strip->index, shape.indent, true});
  }
  blame_surplus(nester, &doubtful);
  vec_free(&doubtful);
}

static Draft *draft_at(const Nester *nester, uint32_t index) {
  return &nester->drafts.items[index];
}

static uint32_t add_draft(Nester *nester, SegmentKind kind, int32_t indent) {
  Draft draft = {.kind = kind, .first = NONE, .last = NONE, .parent = NONE, .indent = indent};
  if (kind != SEGMENT_ROOT) {
    draft.parent = vec_last(&nester->open);
    draft.hole = draft_at(nester, draft.parent)->count;
  }
  vec_push(&nester->drafts, draft);
  vec_push(&nester->order, nester->drafts.count - 1);
  return nester->drafts.count - 1;
}

static void add_strip(Nester *nester, uint32_t index, const Strip *strip) {
  Draft *draft = draft_at(nester, index);
  if (draft->count && draft->last + 1 == strip->index)
    draft->empty_holes = hash_combine(draft->empty_holes, draft->count);
  if (draft->count)
    nester->links[draft->last].next = strip->index;
  else
    draft->first = strip->index;
  nester->links[strip->index].next = NONE;
  draft->last = strip->index;
  draft->count++;
  if (strip->shape.opens || draft->kind == SEGMENT_ROOT)
    vec_push(&nester->open, index);
}

static bool is_unclosed(const Nester *nester, const Draft *draft) {
  return draft->kind != SEGMENT_ROOT && nester->links[draft->last].unclosed;
}

// An unclosed region ends at the first line that is not indented beyond its opener, or with its
// parent.
static void end_unclosed(Nester *nester, const Strip *next, bool parent_ends) {
  for (;; nester->open.count--) {
    const Draft *top = draft_at(nester, vec_last(&nester->open));
    if (!is_unclosed(nester, top))
      return;
    int32_t opener = nester->segment_tree->strips.items[top->last]->shape.indent;
    bool inside = next->shape.kind == PIECE_BLANK || next->shape.indent == INDENT_NONE ||
                  next->shape.indent > opener;
    if (inside && !parent_ends)
      return;
  }
}

// An unopened region takes the statements before it that are indented beyond its closer.
static void adopt_deeper_siblings(Nester *nester, uint32_t headless) {
  Draft *adopter = draft_at(nester, headless);
  uint32_t *order = nester->order.items;
  uint32_t last = nester->order.count - 1;
  uint32_t place = last;
  for (uint32_t i = last; order[--i] != adopter->parent;) {
    Draft *draft = draft_at(nester, order[i]);
    if (draft->parent != adopter->parent)
      continue;
    if (draft->hole != adopter->hole || !deeper(draft->indent, adopter->indent))
      break;
    draft->parent = headless;
    draft->hole = 0;
    place = i;
  }
  memmove(order + place + 1, order + place, (last - place) * sizeof *order);
  order[place] = headless;
}

static void place_strip(Nester *nester, const Strip *strip) {
  Piece shape = strip->shape;
  if (is_marker(strip)) {
    nester->open.count = 0;
    add_strip(nester, add_draft(nester, SEGMENT_ROOT, INDENT_NONE), strip);
    return;
  }
  bool continues = shape.closes && !nester->links[strip->index].unopened;
  end_unclosed(nester, strip, continues);
  if (continues) {
    add_strip(nester, vec_pop(&nester->open), strip);
    return;
  }
  SegmentKind kind = shape.opens ? SEGMENT_SPANNING : SEGMENT_PLAIN;
  uint32_t draft = add_draft(nester, shape.closes ? SEGMENT_HEADLESS : kind, shape.indent);
  if (shape.closes)
    adopt_deeper_siblings(nester, draft);
  add_strip(nester, draft, strip);
}

static const Strip *find_too_deep(Nester *nester) {
  nester->segment_tree->depth = 0;
  VEC_EACH (index, &nester->order) {
    Draft *draft = draft_at(nester, *index);
    if (draft->kind == SEGMENT_ROOT)
      continue;
    const Strip *strip = nester->segment_tree->strips.items[draft->first];
    draft->depth =
        draft_at(nester, draft->parent)->depth + (draft->kind == SEGMENT_PLAIN ? strip->depth : 1);
    if (draft->depth > LIMIT_REGION_DEPTH)
      return strip;
    if (draft->depth > nester->segment_tree->depth)
      nester->segment_tree->depth = draft->depth;
  }
  return NULL;
}

static Segment *unchanged_segment(const Nester *nester, const Draft *draft) {
  const SegmentTree *segment_tree = nester->segment_tree;
  if (!draft->count)
    return segment_tree->segments.count ? segment_tree->segments.items[0] : NULL;
  Segment *segment = segment_tree->strips.items[draft->first]->segment;
  if (!segment || segment->kind != draft->kind || segment->strips.count != draft->count)
    return NULL;
  for (uint32_t strip = draft->first; strip != NONE; strip = nester->links[strip].next)
    if (segment_tree->strips.items[strip]->segment != segment)
      return NULL;
  return segment;
}

static Segment *new_segment(Nester *nester, const Draft *draft) {
  SegmentTree *segment_tree = nester->segment_tree;
  Segment *segment = xmalloc(sizeof *segment);
  *segment = (Segment){.segment_tree = segment_tree,
                       .id = ++segment_tree->last_id,
                       .kind = draft->kind,
                       .dirty = true};
  for (uint32_t strip = draft->first; strip != NONE; strip = nester->links[strip].next) {
    vec_push(&segment->strips, segment_tree->strips.items[strip]);
    segment_tree->strips.items[strip]->segment = segment;
  }
  return segment;
}

static Segment *segment_for(Nester *nester, Draft *draft, uint32_t index) {
  Segment *segment = unchanged_segment(nester, draft);
  if (!segment)
    segment = new_segment(nester, draft);
  draft->segment = segment;
  segment->dirty |= segment->empty_holes != draft->empty_holes;
  segment->empty_holes = draft->empty_holes;
  segment->unclosed = is_unclosed(nester, draft);
  segment->parent = draft->parent == NONE ? NULL : draft_at(nester, draft->parent)->segment;
  segment->hole = draft->hole;
  segment->index = index;
  segment->end = index + 1;
  return segment;
}

static void replace_segments(Nester *nester) {
  SegmentTree *segment_tree = nester->segment_tree;
  VEC_EACH (old, &segment_tree->segments)
    (*old)->index = NONE;
  Segments segments = {0};
  vec_reserve(&segments, nester->order.count);
  VEC_EACH (index, &nester->order)
    vec_push(&segments, segment_for(nester, draft_at(nester, *index), segments.count));
  VEC_EACH (old, &segment_tree->segments)
    if ((*old)->index == NONE)
      vec_push(&segment_tree->dead, *old);
  vec_free(&segment_tree->segments);
  segment_tree->segments = segments;
  for (uint32_t i = segments.count; i-- > 0;) {
    Segment *segment = segments.items[i];
    if (segment->parent && segment->parent->end < segment->end)
      segment->parent->end = segment->end;
  }
}

static void list_roots_and_faults(SegmentTree *segment_tree) {
  bool is_log = false;
  segment_tree->roots.count = segment_tree->faults.count = 0;
  VEC_EACH (item, &segment_tree->segments) {
    Segment *segment = *item;
    if (segment->kind == SEGMENT_ROOT) {
      vec_push(&segment_tree->roots, segment);
      is_log |= segment->strips.count && segment->strips.items[0]->shape.kind == PIECE_SNAPSHOT;
    }
    if (segment->kind == SEGMENT_HEADLESS)
      vec_push(&segment_tree->faults, (Fault){segment, false});
    if (segment->unclosed)
      vec_push(&segment_tree->faults, (Fault){segment, true});
  }
  if (is_log != segment_tree->is_log)
    VEC_EACH (root, &segment_tree->roots)
      (*root)->dirty = true;
  segment_tree->is_log = is_log;
}

void nest_strips(SegmentTree *segment_tree) {
  Nester nester = {.segment_tree = segment_tree,
                   .links = xcalloc(segment_tree->strips.count, sizeof(StripLink))};
  find_unpaired(&nester);
  uint32_t first_root = add_draft(&nester, SEGMENT_ROOT, INDENT_NONE);
  vec_push(&nester.open, first_root);
  VEC_EACH (strip, &segment_tree->strips)
    place_strip(&nester, *strip);
  const Strip *too_deep = find_too_deep(&nester);
  if (too_deep) {
    segment_tree->excess = TOO_DEEP;
    segment_tree->excess_offset = strip_span(segment_tree, too_deep).start + too_deep->lead;
    nester.order.count = 1;
    VEC_EACH (strip, &segment_tree->strips)
      (*strip)->segment = NULL;
  }
  replace_segments(&nester);
  list_roots_and_faults(segment_tree);
  free(nester.links);
  vec_free(&nester.drafts);
  vec_free(&nester.order);
  vec_free(&nester.open);
}
