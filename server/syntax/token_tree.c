#include "syntax/token_tree.h"

#include "base/limits.h"
#include "syntax/segment.h"

#include <time.h>

// Error recovery can take quadratic time, and never ended in some releases of tree-sitter.
enum { LONGEST_PARSE_SECONDS = 5 };

static void release_tree(TokenTree *entry) {
  if (entry->tree)
    ts_tree_delete(entry->tree);
  buffer_free(&entry->text);
  *entry = (TokenTree){0};
}

void token_trees_free(TokenTrees *trees) {
  EACH (entry, trees->retained, RETAINED_TREES)
    release_tree(entry);
  if (trees->parser)
    ts_parser_delete(trees->parser);
  trees->parser = NULL;
}

// Release 0.25, the first with ABI 15, replaced the parser's timeout by a callback.
#if TREE_SITTER_LANGUAGE_VERSION >= 15
static const char *read_text(void *payload, uint32_t offset, TSPoint point, uint32_t *size) {
  (void)point;
  const Str *text = payload;
  *size = offset < text->size ? (uint32_t)text->size - offset : 0;
  return *size ? text->data + offset : "";
}

static bool is_overdue(TSParseState *state) {
  return difftime(time(NULL), *(const time_t *)state->payload) > LONGEST_PARSE_SECONDS;
}

static TSTree *parse_in_time(TSParser *parser, const TSTree *old, Str text) {
  time_t start = time(NULL);
  TSInput input = {.payload = &text, .read = read_text, .encoding = TSInputEncodingUTF8};
  return ts_parser_parse_with_options(parser, old, input, (TSParseOptions){&start, is_overdue});
}
#else
static TSTree *parse_in_time(TSParser *parser, const TSTree *old, Str text) {
  ts_parser_set_timeout_micros(parser, LONGEST_PARSE_SECONDS * UINT64_C(1000000));
  return ts_parser_parse_string(parser, old, text.data, (uint32_t)text.size);
}
#endif

static TSPoint point_at(Str text, size_t offset) {
  TSPoint point = {0, 0};
  const char *line = text.data;
  const char *end = text.data + offset;
  for (const char *found; (found = memchr(line, '\n', (size_t)(end - line))); line = found + 1)
    point.row++;
  point.column = (uint32_t)(end - line);
  return point;
}

// All edits since the tree was made count as one.
static void edit_tree(TSTree *tree, Str before, Str after) {
  size_t start = str_common_prefix(before, after);
  size_t suffix = str_common_suffix(str_from(before, start), str_from(after, start));
  TSInputEdit edit = {.start_byte = (uint32_t)start,
                      .old_end_byte = (uint32_t)(before.size - suffix),
                      .new_end_byte = (uint32_t)(after.size - suffix),
                      .start_point = point_at(before, start),
                      .old_end_point = point_at(before, before.size - suffix),
                      .new_end_point = point_at(after, after.size - suffix)};
  ts_tree_edit(tree, &edit);
}

// Moves the segment's entry, or else an emptied oldest one, to the front.
static TokenTree *claim_entry(TokenTrees *trees, uint64_t segment_id) {
  size_t at = 0;
  while (at + 1 < RETAINED_TREES && trees->retained[at].segment_id != segment_id)
    at++;
  TokenTree entry = trees->retained[at];
  if (entry.segment_id != segment_id)
    release_tree(&entry);
  entry.segment_id = segment_id;
  memmove(trees->retained + 1, trees->retained, at * sizeof entry);
  trees->retained[0] = entry;
  return trees->retained;
}

static void parse(TokenTrees *trees, TokenTree *entry, const Syntax *syntax, Str text) {
  if (!trees->parser) {
    trees->parser = ts_parser_new();
    ts_parser_set_language(trees->parser, syntax->grammar());
  }
  TSTree *old = entry->tree;
  if (old)
    edit_tree(old, buffer_str(&entry->text), text);
  entry->tree = parse_in_time(trees->parser, old, text);
  if (!entry->tree)
    ts_parser_reset(trees->parser); // or the next parse would resume this one
  if (old) {
    ts_tree_delete(old);
    trees->incremental_parses++;
  } else {
    trees->full_parses++;
  }
}

const TokenTree *token_tree_of(TokenTrees *trees, const Segment *segment) {
  uint32_t size = segment_size(segment);
  if (size > LIMIT_TREE_BYTES)
    return NULL;
  Buffer text = {0};
  segment_copy(segment, (Span){0, size}, &text);
  TokenTree *entry = claim_entry(trees, segment->id);
  if (!str_equal(buffer_str(&text), buffer_str(&entry->text)))
    parse(trees, entry, segment->segment_tree->syntax, buffer_str(&text));
  buffer_free(&entry->text);
  entry->text = text;
  return entry->tree ? entry : NULL;
}

typedef struct {
  Str text;
  Leaves *leaves;
  uint32_t covered; // the text before this has its leaves
  Indices open;     // brackets that wait for a partner
} LeafReader;

// A `<` may also be an operator, so other closers pass over it.
static void match_closer(LeafReader *reader, char opener) {
  Leaf *leaves = reader->leaves->items;
  while (reader->open.count > 0) {
    uint32_t top = vec_last(&reader->open);
    char waiting = reader->text.data[leaves[top].span.start];
    if (waiting != opener && waiting != '<')
      return;
    reader->open.count--;
    if (waiting == opener) {
      leaves[top].partner = reader->leaves->count - 1;
      vec_last(reader->leaves).partner = top;
      return;
    }
  }
}

static void add_leaf(LeafReader *reader, Span span, bool in_error) {
  static const char OPENERS[] = {'(', '[', '{', '<'};
  static const char CLOSERS[] = {')', ']', '}', '>'};
  vec_push(reader->leaves, (Leaf){span, NO_LEAF, in_error});
  reader->covered = span.end;
  if (span_size(span) != 1)
    return;
  char c = reader->text.data[span.start];
  const char *closer = memchr(CLOSERS, c, sizeof CLOSERS);
  if (closer)
    match_closer(reader, OPENERS[closer - CLOSERS]);
  else if (memchr(OPENERS, c, sizeof OPENERS))
    vec_push(&reader->open, reader->leaves->count - 1);
}

static bool is_space(char c) {
  return is_blank(c) || is_line_break(c);
}

// Characters that the grammar hides, such as operators that it has no name for, have no node.
static void cover_up_to(LeafReader *reader, uint32_t end, bool in_error) {
  const char *text = reader->text.data;
  for (uint32_t at = reader->covered; at < end; at++) {
    uint32_t start = at;
    while (at < end && !is_space(text[at]))
      at++;
    if (at > start)
      add_leaf(reader, (Span){start, at}, in_error);
  }
}

static void add_node(LeafReader *reader, TSNode node, bool in_error) {
  Span span = {ts_node_start_byte(node), ts_node_end_byte(node)};
  if (span.start < reader->covered || span.end <= span.start)
    return;
  cover_up_to(reader, span.start, in_error);
  // A node of hidden tokens alone may have white space around them.
  if (is_space(reader->text.data[span.start]) || is_line_break(reader->text.data[span.end - 1]))
    return;
  add_leaf(reader, span, in_error);
}

void token_tree_leaves(const TokenTree *tree, Leaves *out) {
  const TSSymbol error_symbol = (TSSymbol)-1;
  LeafReader reader = {.text = buffer_str(&tree->text), .leaves = out};
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree->tree));
  uint32_t error_end = 0;
  for (bool more = true; more;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    if (ts_node_symbol(node) == error_symbol && ts_node_end_byte(node) > error_end)
      error_end = ts_node_end_byte(node);
    if (ts_tree_cursor_goto_first_child(&cursor))
      continue;
    add_node(&reader, node, ts_node_start_byte(node) < error_end);
    while (more && !ts_tree_cursor_goto_next_sibling(&cursor))
      more = ts_tree_cursor_goto_parent(&cursor);
  }
  cover_up_to(&reader, (uint32_t)reader.text.size, false);
  ts_tree_cursor_delete(&cursor);
  vec_free(&reader.open);
}
