#include "workspace/source_index.h"

#include "ir/place.h"
#include "ir/walk.h"

static Span own_text(const Op *op) {
  Span span = op_place(op, op->span);
  Span body = op->region_count ? region_place(op->regions) : (Span){0};
  if (span_size(body) && body.start > span.start)
    span.end = body.start;
  return span;
}

static bool stated_location(Analysis *analysis, const Op *op, Arena *arena,
                            SourceLocation *location) {
  const Language *language = analysis_language(analysis);
  return language->source_location && language->source_location(analysis, op, arena, location);
}

static const SourceLocation *callers_of(Analysis *analysis, const Op *op, Arena *arena,
                                        Map *known) {
  const Language *language = analysis_language(analysis);
  return language->inlined_at ? language->inlined_at(analysis, op, arena, known) : NULL;
}

bool source_of_op(Analysis *analysis, const Op *op, Arena *arena, SourceEntry *entry) {
  const Language *language = analysis_language(analysis);
  *entry = (SourceEntry){0};
  if (op->flags & OP_HIDDEN ||
      !(stated_location(analysis, op, arena, &entry->location) ||
        (language->implied_location && language->implied_location(op, arena, &entry->location))))
    return false;
  Map known = {0};
  entry->span = own_text(op);
  entry->location.caller = callers_of(analysis, op, arena, &known);
  map_free(&known);
  return true;
}

typedef struct {
  Analysis *analysis;
  SourceIndex *index;
  Map strings, calls;
  SourceLocation carried;
} Indexer;

// Nearly all operations name the same few files.
static const char *shared_string(Indexer *indexer, const char *string) {
  if (!string)
    return NULL;
  MapSlot *slot = map_insert(&indexer->strings, hash_str(str_of(string)) | 1);
  if (!slot->constant)
    slot->constant = arena_string(&indexer->index->arena, str_of(string));
  return slot->constant;
}

static void index_op(Indexer *indexer, const Op *op) {
  const Language *language = analysis_language(indexer->analysis);
  Arena *arena = &indexer->index->arena;
  bool is_carried =
      language->carry_location && language->carry_location(op, arena, &indexer->carried);
  if (op->flags & (OP_HIDDEN | OP_TRIVIA | OP_LABEL | OP_PARAMETERS))
    return;
  Arena scratch = {0};
  SourceLocation location = indexer->carried;
  if (is_carried || stated_location(indexer->analysis, op, &scratch, &location)) {
    SourceLocation kept = {.file = shared_string(indexer, location.file),
                           .directory = shared_string(indexer, location.directory),
                           .line = location.line,
                           .column = location.column,
                           .caller = callers_of(indexer->analysis, op, arena, &indexer->calls)};
    vec_push(&indexer->index->entries, (SourceEntry){own_text(op), kept});
  }
  arena_free(&scratch);
}

void source_index_build(SourceIndex *index, Analysis *analysis) {
  if (index->built)
    return;
  index->built = true;
  Indexer indexer = {.analysis = analysis, .index = index};
  for (uint32_t i = 0; i < analysis_root_count(analysis); i++) {
    const Region *root = analysis_root(analysis, i);
    indexer.carried = (SourceLocation){0};
    for (const Op *op = region_first(root); op; op = op_next_within(op, root))
      index_op(&indexer, op);
  }
  map_free(&indexer.strings);
  map_free(&indexer.calls);
}

void source_index_clear(SourceIndex *index) {
  vec_free(&index->entries);
  arena_free(&index->arena);
  index->built = false;
}
