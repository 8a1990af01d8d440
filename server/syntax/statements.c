#include "syntax/statements.h"

#include "syntax/segment.h"

void segment_syntax_free(SegmentSyntax *syntax) {
  buffer_free(&syntax->text);
  vec_free(&syntax->statements);
  vec_free(&syntax->bodies);
  vec_free(&syntax->contents);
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
  SegmentSyntax *syntax;
  VEC(OpenStatement) open;
  VEC(OpenBody) bodies; // of the open statements
  uint32_t previous;    // the last statement at the present level
  uint32_t offset;      // where the next piece starts
} Reader;

static uint32_t start_statement(Reader *reader) {
  SegmentSyntax *syntax = reader->syntax;
  uint32_t index = syntax->statements.count;
  vec_push(&syntax->statements,
           (StatementNode){.span = {reader->offset, reader->offset}, .next = NO_STATEMENT});
  if (reader->previous != NO_STATEMENT) {
    syntax->statements.items[reader->previous].next = index;
  } else if (reader->open.count) {
    vec_last(&reader->bodies).content.first = index;
    vec_last(&reader->bodies).body.empty = false;
  }
  return index;
}

static void finish_statement(Reader *reader, OpenStatement statement) {
  SegmentSyntax *syntax = reader->syntax;
  StatementNode *node = &syntax->statements.items[statement.statement];
  node->span.end = reader->offset;
  node->first_body = syntax->bodies.count;
  node->body_count = reader->bodies.count - statement.first_body;
  for (uint32_t i = statement.first_body; i < reader->bodies.count; i++) {
    vec_push(&syntax->bodies, reader->bodies.items[i].body);
    vec_push(&syntax->contents, reader->bodies.items[i].content);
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

static void read_plain(Reader *reader, const Strip *strip) {
  EACH (piece, strip->piece_ends, strip->pieces)
    read_piece(reader, piece->closes, piece->opens, piece->last_byte + 1U);
}

// Each strip is one piece of the one statement.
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

void segment_syntax_read(SegmentSyntax *syntax, const Segment *segment) {
  buffer_truncate(&syntax->text, 0);
  buffer_extend(&syntax->text, 0);
  segment_copy(segment, (Span){0, segment_size(segment)}, &syntax->text);
  syntax->statements.count = syntax->bodies.count = syntax->contents.count = 0;
  Reader reader = {.syntax = syntax, .previous = NO_STATEMENT};
  if (segment->kind == SEGMENT_SPANNING)
    read_spanning(&reader, segment);
  else if (segment->kind == SEGMENT_PLAIN && segment->strips.items[0]->shape.kind == PIECE_CODE)
    read_plain(&reader, segment->strips.items[0]);
  while (reader.open.count)
    finish_statement(&reader, vec_pop(&reader.open));
  vec_free(&reader.open);
  vec_free(&reader.bodies);
}
