// Patience diff, by one key after another: items whose key occurs once on each side are anchors,
// and the gaps between anchors are left to the next key. Small gaps are then solved exactly.
#include "logs/align.h"

#include "base/str.h"

// The last key gets a second round, since more of its values are unique in a smaller gap.
enum { ROUNDS = ALIGNMENT_KEYS + 1, LAST_KEY = ALIGNMENT_KEYS - 1, WINDOW = 128 };

typedef struct {
  Span before, after;
} Gap;

typedef struct {
  Aligned *before, *after;
} Aligner;

static void join(Aligner aligner, uint32_t before, uint32_t after) {
  aligner.before[before].partner = after;
  aligner.after[after].partner = before;
}

static bool agree(Aligner aligner, uint32_t before, uint32_t after, unsigned key) {
  return aligner.before[before].keys[key] == aligner.after[after].keys[key] &&
         aligner.before[before].keys[LAST_KEY] == aligner.after[after].keys[LAST_KEY];
}

static bool has_both_sides(Gap gap) {
  return span_size(gap.before) && span_size(gap.after);
}

static Gap join_ends(Aligner aligner, Gap gap, unsigned key) {
  while (has_both_sides(gap) && agree(aligner, gap.before.start, gap.after.start, key))
    join(aligner, gap.before.start++, gap.after.start++);
  while (has_both_sides(gap) && agree(aligner, gap.before.end - 1, gap.after.end - 1, key))
    join(aligner, --gap.before.end, --gap.after.end);
  return gap;
}

// The longest common subsequence of the gap's first WINDOW items. Unless that is all of them, only
// its first half is trusted. Returns the rest of the gap.
static Gap join_window(Aligner aligner, Gap gap) {
  uint8_t longest[WINDOW + 1][WINDOW + 1];
  uint32_t rows = span_size(gap.before) < WINDOW ? span_size(gap.before) : WINDOW;
  uint32_t columns = span_size(gap.after) < WINDOW ? span_size(gap.after) : WINDOW;
  memset(longest[rows], 0, columns + 1);
  for (uint32_t i = rows; i-- > 0;) {
    longest[i][columns] = 0;
    for (uint32_t j = columns; j-- > 0;) {
      uint8_t skipping =
          longest[i + 1][j] > longest[i][j + 1] ? longest[i + 1][j] : longest[i][j + 1];
      bool same = agree(aligner, gap.before.start + i, gap.after.start + j, LAST_KEY);
      longest[i][j] = same ? (uint8_t)(longest[i + 1][j + 1] + 1) : skipping;
    }
  }
  uint32_t row_limit = rows < span_size(gap.before) ? WINDOW / 2 : rows;
  uint32_t column_limit = columns < span_size(gap.after) ? WINDOW / 2 : columns;
  uint32_t i = 0;
  uint32_t j = 0;
  while (i < row_limit && j < column_limit) {
    bool before_is_longer = span_size(gap.before) - i > span_size(gap.after) - j;
    if (agree(aligner, gap.before.start + i, gap.after.start + j, LAST_KEY))
      join(aligner, gap.before.start + i++, gap.after.start + j++);
    else if (longest[i + 1][j] == longest[i][j + 1] ? before_is_longer
                                                    : longest[i + 1][j] > longest[i][j + 1])
      i++;
    else
      j++;
  }
  gap.before.start += i;
  gap.after.start += j;
  return gap;
}

typedef struct {
  uint32_t before, after;
  uint32_t previous; // in the longest rising chain that ends here
} Anchor;

typedef VEC(Anchor) Anchors;

static void find_unique(Aligner aligner, Gap gap, unsigned key, Anchors *anchors) {
  enum { REPEATED = NO_PARTNER - 1 };
  Map anchor_by_key = {0};
  map_reserve(&anchor_by_key, span_size(gap.before));
  vec_reserve(anchors, span_size(gap.before));
  for (uint32_t i = gap.before.start; i < gap.before.end; i++) {
    MapSlot *slot = map_insert(&anchor_by_key, aligner.before[i].keys[key] | 1);
    if (slot->pointer) {
      ((Anchor *)slot->pointer)->after = REPEATED;
      continue;
    }
    vec_push(anchors, (Anchor){i, NO_PARTNER, NO_PARTNER});
    slot->pointer = &vec_last(anchors);
  }
  for (uint32_t j = gap.after.start; j < gap.after.end; j++) {
    Anchor *anchor = map_get(&anchor_by_key, aligner.after[j].keys[key] | 1);
    if (anchor)
      anchor->after = anchor->after == NO_PARTNER ? j : REPEATED;
  }
  map_free(&anchor_by_key);
  uint32_t kept = 0;
  VEC_EACH (anchor, anchors)
    if (anchor->after < REPEATED && agree(aligner, anchor->before, anchor->after, key))
      anchors->items[kept++] = *anchor;
  anchors->count = kept;
}

// Returns the last anchor of the longest chain that rises on both sides.
static uint32_t chain(Anchors *anchors) {
  Indices ends = {0}; // of the best chain of each length
  for (uint32_t i = 0; i < anchors->count; i++) {
    uint32_t low = 0;
    for (uint32_t high = ends.count; low < high;) {
      uint32_t middle = low + (high - low) / 2;
      if (anchors->items[ends.items[middle]].after < anchors->items[i].after)
        low = middle + 1;
      else
        high = middle;
    }
    anchors->items[i].previous = low ? ends.items[low - 1] : NO_PARTNER;
    if (low == ends.count)
      vec_push(&ends, i);
    ends.items[low] = i;
  }
  uint32_t last = ends.count ? vec_last(&ends) : NO_PARTNER;
  vec_free(&ends);
  return last;
}

static void align_gap(Aligner aligner, Gap gap, unsigned round) {
  enum { FEW = 16 };
  unsigned key = round < LAST_KEY ? round : LAST_KEY;
  gap = join_ends(aligner, gap, key);
  if (!has_both_sides(gap))
    return;
  uint64_t pairs = (uint64_t)span_size(gap.before) * span_size(gap.after);
  if (round == ROUNDS || pairs == 1 || (key == LAST_KEY && pairs <= FEW)) {
    while (has_both_sides(gap))
      gap = join_window(aligner, gap);
    return;
  }
  Anchors anchors = {0};
  find_unique(aligner, gap, key, &anchors);
  for (uint32_t i = chain(&anchors); i != NO_PARTNER; i = anchors.items[i].previous) {
    Anchor anchor = anchors.items[i];
    join(aligner, anchor.before, anchor.after);
    Gap behind = {{anchor.before + 1, gap.before.end}, {anchor.after + 1, gap.after.end}};
    align_gap(aligner, behind, round + 1);
    gap.before.end = anchor.before;
    gap.after.end = anchor.after;
  }
  vec_free(&anchors);
  align_gap(aligner, gap, round + 1);
}

void align(AlignedItems *before, AlignedItems *after) {
  for (uint32_t i = 0; i < before->count; i++)
    before->items[i].partner = NO_PARTNER;
  for (uint32_t i = 0; i < after->count; i++)
    after->items[i].partner = NO_PARTNER;
  align_gap((Aligner){before->items, after->items}, (Gap){{0, before->count}, {0, after->count}},
            0);
}
