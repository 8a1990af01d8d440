#include "features/predecessor_comments.h"

#include "ir/place.h"
#include "ir/statement_edits.h"
#include "ir/walk.h"

// The block of each spelling, or NULL where two share one.
static Map blocks_by_spelling(const Language *language, const Region *region) {
  Map blocks = {0};
  Buffer spelling = {0};
  for (uint32_t block = 0; block < region->block_count; block++) {
    const Def *name = block_name(region, block);
    if (!name)
      continue;
    buffer_truncate(&spelling, 0);
    def_print(language, name, &spelling);
    Name key = name_in(0, buffer_str(&spelling));
    bool is_shared = map_find(&blocks, key);
    map_insert(&blocks, key)->constant = is_shared ? NULL : name;
  }
  buffer_free(&spelling);
  return blocks;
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

void find_predecessor_comments(Analysis *analysis, const Region *region, BlockAddresses *out) {
  const Text *text = analysis_text(analysis);
  Map blocks = {0};
  Buffer copy = {0};
  for (uint32_t block = 1; block < region->block_count; block++) {
    const Op *label = block_first(region, block);
    if (!label || !(label->flags & OP_LABEL))
      continue;
    Span place = {op_place(label, label->span).end, statement_place(text, label).end};
    buffer_truncate(&copy, 0);
    text_copy(text, place, &copy);
    Str comment = buffer_str(&copy);
    for (size_t at = start_of_list(comment); at < comment.size; at++) {
      if (!blocks.count)
        blocks = blocks_by_spelling(analysis_language(analysis), region);
      Span name = {(uint32_t)at, (uint32_t)end_of_name(comment, at)};
      const Def *named = map_get(&blocks, name_in(0, str_slice(comment, name)));
      if (named)
        vec_push(out, (BlockAddress){{place.start + name.start, place.start + name.end}, named});
      at = name.end;
    }
  }
  buffer_free(&copy);
  map_free(&blocks);
}
