#include "syntax/parser.h"

#include "syntax/segment.h"

// tree-sitter reads a character at a time, so it is shown only the ends of a longer constant.
enum { LONG_CONSTANT = 1024, SHOWN_END = 64 };
// Text that is larger holds a constant, and a copy of it would cost more than the tree saves.
enum { LARGEST_RETAINED = 64 * 1024 };

static void start_parser(SegmentParser *parser, const Syntax *syntax) {
  static const char *const NAMES[PIECE_TOKEN_COUNT] = {"piece_whole", "piece_head", "piece_middle",
                                                       "piece_tail"};
  const TSLanguage *grammar = syntax->grammar();
  parser->parser = ts_parser_new();
  ts_parser_set_language(parser->parser, grammar);
  for (int i = 0; i < PIECE_TOKEN_COUNT; i++)
    parser->tokens[i] =
        ts_language_symbol_for_name(grammar, NAMES[i], (uint32_t)strlen(NAMES[i]), true);
}

static void release_tree(RetainedTree *retained) {
  if (retained->tree)
    ts_tree_delete(retained->tree);
  buffer_free(&retained->text);
  *retained = (RetainedTree){0};
}

void segment_parser_free(SegmentParser *parser) {
  EACH (retained, parser->retained, RETAINED_TREES)
    release_tree(retained);
  if (parser->parser)
    ts_parser_delete(parser->parser);
  buffer_free(&parser->text);
  vec_free(&parser->statements);
  vec_free(&parser->bodies);
  vec_free(&parser->contents);
  *parser = (SegmentParser){0};
}

// The longest run of inert characters around `at`.
static Span inert_run(const Buffer *text, uint32_t at, const char *inert) {
  uint32_t end = at + (uint32_t)strspn(text->data + at, inert);
  while (end > at && at > 0 && text->data[at - 1] && strchr(inert, text->data[at - 1]))
    at--;
  return (Span){at, end};
}

// Returns whether anything is hidden. Rows and columns are made up, since only offsets are used.
static bool hide_long_constants(SegmentParser *parser, const char *inert) {
  VEC(TSRange) shown = {0};
  uint32_t start = 0;
  for (uint32_t at = LONG_CONSTANT; inert && at < parser->text.size; at += LONG_CONSTANT) {
    Span run = inert_run(&parser->text, at, inert);
    if (span_size(run) < LONG_CONSTANT)
      continue;
    vec_push(&shown,
             (TSRange){{0, start}, {0, run.start + SHOWN_END}, start, run.start + SHOWN_END});
    start = run.end - SHOWN_END;
    at = run.end;
  }
  if (start)
    vec_push(&shown, (TSRange){{0, start}, {UINT32_MAX, UINT32_MAX}, start, UINT32_MAX});
  ts_parser_set_included_ranges(parser->parser, shown.items, shown.count);
  vec_free(&shown);
  return start > 0;
}

static TSPoint point_at(Str text, size_t offset) {
  TSPoint point = {0, 0};
  const char *line = text.data;
  for (const char *found; (found = memchr(line, '\n', (size_t)(text.data + offset - line)));
       point.row++)
    line = found + 1;
  point.column = (uint32_t)(text.data + offset - line);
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
static RetainedTree *claim_entry(SegmentParser *parser, uint64_t segment_id) {
  size_t at = 0;
  while (at + 1 < RETAINED_TREES && parser->retained[at].segment_id != segment_id)
    at++;
  RetainedTree entry = parser->retained[at];
  if (entry.segment_id != segment_id)
    release_tree(&entry);
  entry.segment_id = segment_id;
  memmove(parser->retained + 1, parser->retained, at * sizeof entry);
  parser->retained[0] = entry;
  return parser->retained;
}

static TSTree *parse_text(SegmentParser *parser, const TSTree *old) {
  return ts_parser_parse_string(parser->parser, old, parser->text.data,
                                (uint32_t)parser->text.size);
}

static const TSTree *parse_and_retain(SegmentParser *parser, uint64_t segment_id) {
  RetainedTree *entry = claim_entry(parser, segment_id);
  TSTree *old = entry->tree;
  if (old)
    edit_tree(old, buffer_str(&entry->text), buffer_str(&parser->text));
  entry->tree = parse_text(parser, old);
  if (old) {
    ts_tree_delete(old);
    parser->incremental_parses++;
  }
  buffer_truncate(&entry->text, 0);
  buffer_add(&entry->text, buffer_str(&parser->text));
  return entry->tree;
}

typedef struct {
  uint32_t statement;
  uint32_t first_body; // in Reader.bodies
} OpenStatement;

typedef struct {
  Body body;
  BodyContent content;
} OpenBody;

// Turns pieces, in the order of the text, into statements.
typedef struct {
  SegmentParser *parser;
  VEC(OpenStatement) open;
  VEC(OpenBody) bodies; // of the open statements
  uint32_t previous;    // the last statement at the present level
  uint32_t offset;      // where the next piece starts
} Reader;

static uint32_t start_statement(Reader *reader) {
  SegmentParser *parser = reader->parser;
  uint32_t index = parser->statements.count;
  vec_push(&parser->statements,
           (StatementNode){.span = {reader->offset, reader->offset}, .next = NO_STATEMENT});
  if (reader->previous != NO_STATEMENT) {
    parser->statements.items[reader->previous].next = index;
  } else if (reader->open.count) {
    vec_last(&reader->bodies).content.first = index;
    vec_last(&reader->bodies).body.empty = false;
  }
  return index;
}

static void finish_statement(Reader *reader, OpenStatement statement) {
  SegmentParser *parser = reader->parser;
  StatementNode *node = &parser->statements.items[statement.statement];
  node->span.end = reader->offset;
  node->first_body = parser->bodies.count;
  node->body_count = reader->bodies.count - statement.first_body;
  for (uint32_t i = statement.first_body; i < reader->bodies.count; i++) {
    vec_push(&parser->bodies, reader->bodies.items[i].body);
    vec_push(&parser->contents, reader->bodies.items[i].content);
  }
  reader->bodies.count = statement.first_body;
  reader->previous = statement.statement;
}

static void read_piece(Reader *reader, bool closes, bool opens, uint32_t end) {
  OpenStatement statement;
  if (closes && reader->open.count) {
    statement = vec_pop(&reader->open);
    vec_last(&reader->bodies).body.inner.end = reader->offset;
    vec_last(&reader->bodies).body.closed = true;
  } else {
    statement = (OpenStatement){start_statement(reader), reader->bodies.count};
  }
  reader->offset = end;
  if (!opens) {
    finish_statement(reader, statement);
    return;
  }
  vec_push(&reader->open, statement);
  vec_push(&reader->bodies, (OpenBody){{{end, end}, true, false}, {NO_STATEMENT, NO_HOLE}});
  reader->previous = NO_STATEMENT;
}

static bool read_leaf(Reader *reader, TSNode node) {
  const TSSymbol *tokens = reader->parser->tokens;
  TSSymbol symbol = ts_node_symbol(node);
  bool closes = symbol == tokens[TOKEN_MIDDLE] || symbol == tokens[TOKEN_TAIL];
  bool opens = symbol == tokens[TOKEN_MIDDLE] || symbol == tokens[TOKEN_HEAD];
  bool is_piece = closes || opens || symbol == tokens[TOKEN_WHOLE];
  if (is_piece)
    read_piece(reader, closes, opens, ts_node_end_byte(node));
  return is_piece;
}

static void read_tree(Reader *reader, const TSTree *tree) {
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  for (bool more = true; more;) {
    if (!read_leaf(reader, ts_tree_cursor_current_node(&cursor)) &&
        ts_tree_cursor_goto_first_child(&cursor))
      continue;
    while (more && !ts_tree_cursor_goto_next_sibling(&cursor))
      more = ts_tree_cursor_goto_parent(&cursor);
  }
  ts_tree_cursor_delete(&cursor);
}

static void read_plain(Reader *reader, const Segment *segment, bool retain) {
  SegmentParser *parser = reader->parser;
  if (!parser->parser)
    start_parser(parser, segment->segment_tree->syntax);
  bool hidden = hide_long_constants(parser, segment->segment_tree->syntax->inert);
  if (retain && !hidden && parser->text.size <= LARGEST_RETAINED) {
    read_tree(reader, parse_and_retain(parser, segment->id));
    return;
  }
  TSTree *tree = parse_text(parser, NULL);
  read_tree(reader, tree);
  ts_tree_delete(tree);
}

// Each strip is one piece of the one statement, so a tree would have nothing to add.
static void read_spanning(Reader *reader, const Segment *segment) {
  for (uint32_t i = 0; i < segment->strips.count; i++) {
    const Strip *strip = segment->strips.items[i];
    read_piece(reader, strip->shape.closes, strip->shape.opens,
               reader->offset + span_size(strip_span(segment->segment_tree, strip)));
    if (strip->shape.opens) {
      OpenBody *hole = &vec_last(&reader->bodies);
      hole->content.hole = i + 1;
      hole->body.empty =
          i + 1 < segment->strips.count && segment->strips.items[i + 1]->index == strip->index + 1;
    }
  }
}

void parse_segment(SegmentParser *parser, const Segment *segment, bool retain) {
  buffer_truncate(&parser->text, 0);
  buffer_extend(&parser->text, 0);
  segment_copy(segment, (Span){0, segment_size(segment)}, &parser->text);
  parser->statements.count = parser->bodies.count = parser->contents.count = 0;
  Reader reader = {.parser = parser, .previous = NO_STATEMENT};
  if (segment->kind == SEGMENT_SPANNING)
    read_spanning(&reader, segment);
  else if (segment->kind == SEGMENT_PLAIN && segment->strips.items[0]->shape.kind == PIECE_CODE)
    read_plain(&reader, segment, retain);
  while (reader.open.count)
    finish_statement(&reader, vec_pop(&reader.open));
  vec_free(&reader.open);
  vec_free(&reader.bodies);
}
