#include "features/predecessor_comments.h"

#include "analysis/flow.h"
#include "ir/place.h"
#include "ir/statement_edits.h"
#include "ir/walk.h"

// Notes the block under its spelling, or NULL where two share one.
static void add_spelling(const Language *language, const Def *block, Map *blocks) {
  Buffer spelling = {0};
  def_print(language, block, &spelling);
  Name key = name_in(0, buffer_str(&spelling));
  bool is_shared = map_find(blocks, key);
  map_insert(blocks, key)->constant = is_shared ? NULL : block;
  buffer_free(&spelling);
}

// Where the list starts, or the comment's size.
static size_t start_of_list(Str comment) {
  static const char *const LEADS[] = {"preds = ", "preds: ", "pred: "};
  EACH (lead, LEADS, COUNT_OF(LEADS)) {
    size_t start = str_find(comment, str_of(*lead));
    if (start != STR_NOT_FOUND)
      return start + strlen(*lead);
  }
  return comment.size;
}

static size_t end_of_name(Str comment, size_t at) {
  for (bool quoted = false; at < comment.size; at++) {
    quoted ^= comment.data[at] == '"';
    if (!quoted && strchr(", \t", comment.data[at]))
      break;
  }
  return at;
}

static void read_comment(const Text *text, const Op *label, const Map *blocks,
                         BlockAddresses *out) {
  Span place = {op_place(label, label->span).end, statement_place(text, label).end};
  Buffer copy = {0};
  text_copy(text, place, &copy);
  Str comment = buffer_str(&copy);
  for (size_t at = start_of_list(comment); at < comment.size; at++) {
    Span name = {(uint32_t)at, (uint32_t)end_of_name(comment, at)};
    const Def *named = map_get(blocks, name_in(0, str_slice(comment, name)));
    if (named)
      vec_push(out, (BlockAddress){{place.start + name.start, place.start + name.end}, named});
    at = name.end;
  }
  buffer_free(&copy);
}

void find_predecessor_comments(Analysis *analysis, const Region *region, const Map *defs,
                               BlockAddresses *out) {
  const Graph *successors = &analysis_flow(analysis, region)->successors;
  bool *is_successor = xcalloc(successors->count, sizeof *is_successor);
  Map blocks = {0};
  EACH (slot, defs->slots, defs->capacity) {
    const Def *def = (const Def *)(uintptr_t)slot->key;
    if (!def || def->kind != NAME_BLOCK || def_block(def) >= successors->count)
      continue;
    add_spelling(analysis_language(analysis), def, &blocks);
    GRAPH_EACH (to, successors, def_block(def))
      is_successor[*to] = true;
  }
  for (uint32_t block = 0; block < successors->count; block++) {
    const Op *label = is_successor[block] ? block_first(region, block) : NULL;
    if (label && label->flags & OP_LABEL)
      read_comment(analysis_text(analysis), label, &blocks, out);
  }
  free(is_successor);
  map_free(&blocks);
}
