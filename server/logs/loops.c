#include "logs/loops.h"

#include "base/hash.h"
#include "logs/lines.h"
#include "logs/shape.h"

#define NO_BLOCK UINT32_MAX

// A changed block is looked for this far from the loop's other blocks.
enum { SEARCHED_BLOCKS = 200, LEAST_SCORE = 45 };

// What tells a block when its numbers have moved.
typedef struct {
  uint64_t shape;
  uint64_t lines[4]; // a Bloom filter of the shapes and opcodes of its lines
  uint64_t label;    // as LineName.key
  bool has_chosen_label;
  Slice mentions; // the keys of the labels that it branches to
} Features;

typedef enum { ROLE_UNKNOWN, ROLE_PREHEADER, ROLE_BODY, ROLE_EXIT } Role;

typedef struct {
  Excerpt text;
  Role role; // in the snapshot of its text
  uint64_t hash;
  Features features;
  bool has_features;
  uint32_t claimed_by; // the snapshot that last showed it, or found it gone
  uint32_t successor;  // the part of that snapshot, or NO_BLOCK
} Block;

typedef VEC(Block) Blocks;

struct SplicedBlocks {
  Excerpt head, tail;
  Blocks blocks;
  Map index_by_hash;
  VEC(uint64_t) mentions;
  uint32_t numbering; // the latest
};

typedef struct {
  Units *units;
  SplicedBlocks *function;
  const Shown *shown;
  uint32_t last;       // the function's last snapshot
  Indices old_of_part; // an index in `blocks`, or NO_BLOCK
  Blocks fresh;        // by part
  Buffer text;
  LineNames names;
} Splicer;

void spliced_blocks_free(SplicedBlocks *blocks) {
  if (!blocks)
    return;
  vec_free(&blocks->blocks);
  vec_free(&blocks->mentions);
  map_free(&blocks->index_by_hash);
  free(blocks);
}

void spliced_blocks_add_text(PassLog *log, const SplicedBlocks *blocks, Slice *slice) {
  log_add_excerpt(log, slice, blocks->head);
  VEC_EACH (block, &blocks->blocks) {
    Excerpt text = block->text;
    text.after_blank_line = block != blocks->blocks.items;
    // Blocks that still lie side by side in the log are one excerpt, with the line between them.
    const Excerpt *last = &vec_last(&log->excerpts);
    uint64_t gap = text.offset - (last->offset + last->size);
    if (text.after_blank_line && last->snapshot == text.snapshot && gap <= strlen("\r\n")) {
      text.offset -= gap;
      text.size += (uint32_t)gap;
      text.after_blank_line = false;
    }
    log_add_excerpt(log, slice, text);
  }
  log_add_excerpt(log, slice, blocks->tail);
}

static void index_blocks(SplicedBlocks *function) {
  map_clear(&function->index_by_hash);
  for (uint32_t i = 0; i < function->blocks.count; i++)
    map_insert(&function->index_by_hash, function->blocks.items[i].hash)->number = i;
}

static Excerpt narrowed(Excerpt excerpt, Span span) {
  excerpt.offset += span.start;
  excerpt.size = span_size(span);
  return excerpt;
}

static Block block_of(Excerpt whole, Str text, Span span) {
  return (Block){.text = narrowed(whole, span),
                 .hash = hash_str(str_slice(text, span)) | 1,
                 .claimed_by = NO_SNAPSHOT};
}

static SplicedBlocks *cut_into_blocks(const PassLog *log, Excerpt whole) {
  Buffer text = {0};
  log_source_read(&log->source, whole.offset, whole.size, &text);
  Parts parts = {0};
  find_llvm_blocks(buffer_str(&text), &parts);
  SplicedBlocks *function = xcalloc(1, sizeof *function);
  function->numbering = whole.numbering;
  Span body = {whole.size, whole.size};
  VEC_EACH (part, &parts) {
    if (part->kind != PART_BLOCK)
      continue;
    body = (Span){function->blocks.count ? body.start : part->span.start, part->span.end};
    vec_push(&function->blocks, block_of(whole, buffer_str(&text), part->span));
  }
  function->head = narrowed(whole, (Span){0, body.start});
  function->tail = narrowed(whole, (Span){body.end, whole.size});
  index_blocks(function);
  vec_free(&parts);
  buffer_free(&text);
  return function;
}

static void add_to_filter(Features *features, uint64_t hash) {
  features->lines[hash >> 62] |= (uint64_t)1 << (hash & 63);
}

static void read_features(Splicer *splicer, Str text, Features *features) {
  *features = (Features){.mentions.first = splicer->function->mentions.count};
  for (bool first = true; text.size; first = false) {
    Str line = take_line(&text);
    splicer->names.count = 0;
    uint64_t shape = line_shape(LOG_LLVM, line, &splicer->names);
    features->shape = hash_combine(features->shape, shape);
    add_to_filter(features, shape);
    add_to_filter(features, hash_str(first ? STR(":") : line_opcode(line)));
    VEC_EACH (name, &splicer->names) {
      if (first && name->span.start == 0) {
        features->label = name->key;
        features->has_chosen_label = name->is_chosen;
      } else if (str_ends_with((Str){line.data, name->span.start}, "label %")) {
        vec_push(&splicer->function->mentions, name->key);
        features->mentions.count++;
      }
    }
  }
}

static const Features *features_of(Splicer *splicer, Block *block) {
  if (block->has_features)
    return &block->features;
  const Shown *shown = splicer->shown;
  buffer_truncate(&splicer->text, 0);
  if (block->text.snapshot == shown->index)
    buffer_add(&splicer->text,
               (Str){shown->body.data + (block->text.offset - shown->offset), block->text.size});
  else
    log_source_read(&splicer->units->log->source, block->text.offset, block->text.size,
                    &splicer->text);
  read_features(splicer, buffer_str(&splicer->text), &block->features);
  block->has_features = true;
  return &block->features;
}

static int resemblance(const Features *old, const Features *new) {
  enum { SAME_NAME = 400, SAME_SHAPE = 100, SAME_NUMBER = 20, ALL_LINES = 100 };
  if (old->has_chosen_label && old->label == new->label)
    return SAME_NAME;
  int shared = 0;
  int total = 0;
  for (size_t i = 0; i < COUNT_OF(old->lines); i++) {
    shared += __builtin_popcountll(old->lines[i] & new->lines[i]);
    total += __builtin_popcountll(old->lines[i]) + __builtin_popcountll(new->lines[i]);
  }
  // Passes seldom rename a block, so these are more likely two.
  if (old->has_chosen_label || new->has_chosen_label)
    shared /= 2;
  return (old->shape == new->shape ? SAME_SHAPE : 0) +
         (old->label == new->label ? SAME_NUMBER : 0) + ALL_LINES * 2 * shared / total;
}

static void claim(Splicer *splicer, uint32_t part, uint32_t old) {
  Block *block = &splicer->function->blocks.items[old];
  block->claimed_by = splicer->shown->index;
  block->successor = part;
  if (part != NO_BLOCK)
    splicer->old_of_part.items[part] = old;
}

static bool is_claimed(const Splicer *splicer, const Block *block) {
  return block->claimed_by == splicer->shown->index;
}

static Span blocks_around(const Splicer *splicer, uint32_t anchor) {
  uint32_t count = splicer->function->blocks.count;
  if (anchor == NO_BLOCK)
    return (Span){0, count};
  return (Span){anchor > SEARCHED_BLOCKS ? anchor - SEARCHED_BLOCKS : 0,
                count - anchor > SEARCHED_BLOCKS ? anchor + SEARCHED_BLOCKS : count};
}

// Among equals, the one that was shown last and then the one that follows `anchor` is best.
static uint32_t most_alike(Splicer *splicer, Block *fresh, uint32_t anchor, int least) {
  uint32_t best = NO_BLOCK;
  int64_t best_rank = 0;
  Span searched = blocks_around(splicer, anchor);
  for (uint32_t i = searched.start; i < searched.end; i++) {
    Block *old = &splicer->function->blocks.items[i];
    if (is_claimed(splicer, old))
      continue;
    int score = resemblance(features_of(splicer, old), features_of(splicer, fresh));
    int64_t distance = anchor == NO_BLOCK ? 0 : llabs((int64_t)i - anchor - 1);
    int64_t rank =
        ((int64_t)score * 2 + (old->text.snapshot == splicer->last)) * 2 * SEARCHED_BLOCKS -
        distance;
    if (score >= least && rank > best_rank) {
      best = i;
      best_rank = rank;
    }
  }
  return best;
}

static void match_changed(Splicer *splicer, int least) {
  uint32_t anchor = NO_BLOCK;
  for (uint32_t part = splicer->fresh.count; part-- > 0;)
    if (splicer->old_of_part.items[part] != NO_BLOCK)
      anchor = splicer->old_of_part.items[part];
  // Without an anchor all blocks are searched, so that is not tried for each of a long loop's.
  unsigned full_searches = 0;
  for (uint32_t part = 0; part < splicer->fresh.count; part++) {
    Block *fresh = &splicer->fresh.items[part];
    if (fresh->hash && splicer->old_of_part.items[part] == NO_BLOCK &&
        (anchor != NO_BLOCK || full_searches++ < SEARCHED_BLOCKS)) {
      uint32_t old = most_alike(splicer, fresh, anchor, least);
      if (old != NO_BLOCK)
        claim(splicer, part, old);
    }
    if (splicer->old_of_part.items[part] != NO_BLOCK)
      anchor = splicer->old_of_part.items[part];
  }
}

static bool is_marker(const Shown *shown, const Part *part, const char *marker) {
  return part->kind == PART_TEXT && str_holds(str_slice(shown->body, part->span), marker);
}

// Returns whether all blocks are as they were. An exit block may be listed more than once, and
// counts as a block, with a hash, only the first time.
static bool match_unchanged(Splicer *splicer) {
  const Shown *shown = splicer->shown;
  Excerpt body = part_excerpt(shown, &(Part){0});
  Map listed = {0};
  bool all = true;
  Role role = ROLE_PREHEADER;
  VEC_EACH (part, &shown->layout->parts) {
    if (is_marker(shown, part, "; Loop:"))
      role = ROLE_BODY;
    else if (is_marker(shown, part, "; Exit blocks"))
      role = ROLE_EXIT;
    Block fresh = block_of(body, shown->body, part->span);
    fresh.role = role;
    if (part->kind != PART_BLOCK || map_insert(&listed, fresh.hash)->number++)
      fresh.hash = 0;
    vec_push(&splicer->fresh, fresh);
    vec_push(&splicer->old_of_part, NO_BLOCK);
    const MapSlot *same =
        fresh.hash ? map_find(&splicer->function->index_by_hash, fresh.hash) : NULL;
    if (same)
      claim(splicer, splicer->fresh.count - 1, (uint32_t)same->number);
    all &= same || !fresh.hash;
  }
  map_free(&listed);
  return all;
}

static uint64_t label_key(uint64_t label, uint32_t numbering) {
  return hash_combine(label, numbering) | 1;
}

static void note_gone(Splicer *splicer, uint32_t index, Indices *gone) {
  if (is_claimed(splicer, &splicer->function->blocks.items[index]))
    return;
  claim(splicer, NO_BLOCK, index);
  vec_push(gone, index);
}

// All that a loop's block branches to is shown, so a former target that is not has gone. Only an
// exit may still be there, beyond a new one.
static void find_gone_targets(Splicer *splicer, Indices *gone) {
  SplicedBlocks *function = splicer->function;
  Map index_by_label = {0};
  for (uint32_t i = 0; i < function->blocks.count; i++) {
    const Block *block = &function->blocks.items[i];
    if (block->has_features && block->role != ROLE_EXIT)
      map_insert(&index_by_label, label_key(block->features.label, block->text.numbering))->number =
          i;
  }
  for (uint32_t part = 0; part < splicer->fresh.count; part++) {
    uint32_t old = splicer->old_of_part.items[part];
    if (old == NO_BLOCK || splicer->fresh.items[part].role == ROLE_EXIT)
      continue;
    Block *block = &function->blocks.items[old];
    Slice mentions = features_of(splicer, block)->mentions;
    for (uint32_t i = mentions.first; i < mentions.first + mentions.count; i++) {
      const MapSlot *target =
          map_find(&index_by_label, label_key(function->mentions.items[i], block->text.numbering));
      if (target)
        note_gone(splicer, (uint32_t)target->number, gone);
    }
  }
  map_free(&index_by_label);
}

static bool was_in_last_loop(const Splicer *splicer, const Block *block) {
  return block->role == ROLE_BODY && block->text.snapshot == splicer->last;
}

// If this is the loop that was shown last, or one around it, then the rest of its blocks have gone.
// One inside it has a block of it for a preheader.
static void find_gone_from_loop(Splicer *splicer, Indices *gone) {
  const Blocks *blocks = &splicer->function->blocks;
  bool overlaps = false;
  VEC_EACH (block, blocks) {
    if (!was_in_last_loop(splicer, block) || !is_claimed(splicer, block) ||
        block->successor == NO_BLOCK)
      continue;
    if (splicer->fresh.items[block->successor].role != ROLE_BODY)
      return;
    overlaps = true;
  }
  for (uint32_t i = 0; overlaps && i < blocks->count; i++)
    if (was_in_last_loop(splicer, &blocks->items[i]))
      note_gone(splicer, i, gone);
}

static void add_gone(Splicer *splicer, Indices *gone, Slice *before) {
  VEC_EACH (index, gone) {
    Excerpt text = splicer->function->blocks.items[*index].text;
    text.after_blank_line = true;
    log_add_excerpt(splicer->units->log, before, text);
  }
  gone->count = 0;
}

static bool add_before(Splicer *splicer, Indices *gone, Slice *before) {
  bool is_current = true;
  for (uint32_t part = 0; part < splicer->fresh.count; part++) {
    if (splicer->fresh.items[part].role == ROLE_EXIT)
      add_gone(splicer, gone, before);
    uint32_t old = splicer->old_of_part.items[part];
    const Block *fresh = &splicer->fresh.items[part];
    if (old != NO_BLOCK) {
      Excerpt text = splicer->function->blocks.items[old].text;
      is_current &= text.numbering == splicer->function->numbering;
      log_add_excerpt(splicer->units->log, before, text);
    } else if (!fresh->hash) {
      log_add_excerpt(splicer->units->log, before, fresh->text);
    }
  }
  add_gone(splicer, gone, before);
  return is_current;
}

static void keep_places(Splicer *splicer) {
  for (uint32_t part = 0; part < splicer->fresh.count; part++) {
    if (splicer->old_of_part.items[part] == NO_BLOCK)
      continue;
    Block *block = &splicer->function->blocks.items[splicer->old_of_part.items[part]];
    block->text = splicer->fresh.items[part].text;
    block->role = splicer->fresh.items[part].role;
    block->text.numbering = splicer->function->numbering;
  }
}

static bool is_new_block(const Splicer *splicer, uint32_t part) {
  return splicer->fresh.items[part].hash && splicer->old_of_part.items[part] == NO_BLOCK;
}

// A new block goes before the old one that follows it in the snapshot, or else after the last.
static void replace_blocks(Splicer *splicer) {
  SplicedBlocks *function = splicer->function;
  const Blocks *fresh = &splicer->fresh;
  uint32_t trailing = fresh->count;
  while (trailing > 0 && splicer->old_of_part.items[trailing - 1] == NO_BLOCK)
    trailing--;
  Blocks blocks = {0};
  VEC_EACH (block, &function->blocks) {
    if (!is_claimed(splicer, block)) {
      vec_push(&blocks, *block);
      continue;
    }
    if (block->successor == NO_BLOCK)
      continue;
    uint32_t first = block->successor;
    while (first > 0 && splicer->old_of_part.items[first - 1] == NO_BLOCK)
      first--;
    uint32_t end = block->successor + 1 == trailing ? fresh->count : block->successor + 1;
    for (uint32_t part = first; part < end; part++)
      if (fresh->items[part].hash)
        vec_push(&blocks, fresh->items[part]);
  }
  for (uint32_t part = 0; trailing == 0 && part < fresh->count; part++)
    if (is_new_block(splicer, part))
      vec_push(&blocks, fresh->items[part]);
  vec_free(&function->blocks);
  function->blocks = blocks;
  function->numbering = splicer->shown->index;
  index_blocks(function);
}

Splice splice_loop(Units *units, Unit *function, const Shown *shown, Slice *before) {
  enum { SURE_SCORE = 200 };
  if (!function->blocks)
    function->blocks = cut_into_blocks(units->log, function->text);
  Splicer splicer = {
      .units = units, .function = function->blocks, .shown = shown, .last = function->last};
  Indices gone = {0};
  Splice splice = {.differs = !match_unchanged(&splicer)};
  if (splice.differs) {
    match_changed(&splicer, SURE_SCORE);
    match_changed(&splicer, LEAST_SCORE);
    find_gone_from_loop(&splicer, &gone);
    find_gone_targets(&splicer, &gone);
  }
  splice.changes_blocks = gone.count > 0;
  for (uint32_t part = 0; part < splicer.fresh.count; part++)
    splice.changes_blocks |= is_new_block(&splicer, part);
  splice.is_current = add_before(&splicer, &gone, before);
  if (splice.differs)
    replace_blocks(&splicer);
  else
    keep_places(&splicer);
  vec_free(&gone);
  vec_free(&splicer.old_of_part);
  vec_free(&splicer.fresh);
  vec_free(&splicer.names);
  buffer_free(&splicer.text);
  return splice;
}
