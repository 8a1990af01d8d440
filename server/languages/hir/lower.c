// Functions, labels and log lines. grammar/hir/src/pieces.h says what a statement holds.

#include "languages/hir/hir.h"
#include "languages/hir/instruction.h"

enum { CONTEXT_FUNCTION = CONTEXT_FIRST_OF_LANGUAGE };

enum {
  FUNCTION_FLAGS = REGION_FUNCTION | REGION_ISOLATED | REGION_SHADOWS | REGION_TERMINATED |
                   REGION_ENTRY_IS_TARGET | REGION_MAYBE_SSA
};

// Passes a run of `}`. All but the first `allowed` are errors.
static uint32_t read_braces(LineReader *reader, uint32_t allowed) {
  uint32_t count = 0;
  for (; line_char(reader) == '}'; line_skip_space(reader), count++) {
    if (count == allowed)
      line_fail(reader, "no further '}': nothing is open here");
    reader->at++;
  }
  return count;
}

static void read_function(LineReader *reader, Op *op, const Statement *statement) {
  const Body *body = statement->bodies;
  LineReader header = line_reader(reader->builder, (Span){reader->at, body->inner.start});
  op->name = line_word(&header);
  op->flags = OP_FUNCTION;
  Span name = line_rest(&header);
  if (span_size(name) && header.text.data[name.end - 1] == '{')
    name.end--;
  else
    line_fail(&header, "'{'");
  while (span_size(name) && is_blank(header.text.data[name.end - 1]))
    name.end--;
  // Nothing refers to a function, and one name may recur, so the definition binds no name.
  if (span_size(name))
    build_def(reader->builder, NAME_SYMBOL, 0, name, NULL);
  else
    line_fail(&header, "the function's name");
  build_region(reader->builder, body->inner, FUNCTION_FLAGS, CONTEXT_FUNCTION);

  LineReader tail = line_reader(reader->builder, (Span){body->inner.end, statement->span.end});
  uint32_t braces = read_braces(&tail, body->empty ? 1 : 2);
  op->code = braces == 1 ? HIR_FUNCTION_ONE_BRACE : HIR_FUNCTION;
  *reader = header.expected ? header : tail;
}

// The JIT does not read `preds`, and it may name unreachable blocks that are not printed.
static bool read_predecessors(LineReader *reader) {
  if (!line_take_word(reader, STR("preds")))
    return line_fail(reader, "'preds'");
  do {
    Ref *ref = hir_read_block(reader);
    if (!ref)
      return false;
    ref->flags = REF_OPTIONAL | REF_UNORDERED;
  } while (line_take(reader, ','));
  return line_expect(reader, ')', "',' or ')'");
}

static bool read_label(LineReader *reader, Op *op) {
  op->flags = OP_LABEL;
  Span number = line_word(reader);
  Name name = hir_name(NAME_BLOCK, line_text(reader, number));
  if (!name) {
    reader->at = number.start;
    return line_fail(reader, "the number of the block");
  }
  build_def(reader->builder, NAME_BLOCK, name, number, NULL);
  return (!line_take(reader, '(') || read_predecessors(reader)) &&
         line_expect(reader, '{', "'{'") &&
         (line_is_done(reader) || line_fail(reader, "the end of the line"));
}

static void read_in_function(LineReader *reader, Op *op) {
  uint32_t first_brace = reader->at;
  uint32_t braces = read_braces(reader, 1);
  uint32_t start = reader->at;
  if (line_take_word(reader, STR("bb"))) {
    op->span.start = start;
    op->name = (Span){start, reader->at};
    op->code = braces ? HIR_LABEL_AFTER_BRACE : HIR_LABEL;
    read_label(reader, op);
    return;
  }
  if (braces)
    line_fail(reader, "'bb' after the '}' of a block");
  // The brace is reported, so what follows it is read as if all were well.
  LineReader rest = line_reader(reader->builder, (Span){start, reader->end});
  op->name = (Span){first_brace, first_brace + 1};
  hir_read_instruction(reader->expected ? &rest : reader, op);
}

static bool is_log_text(LineReader *reader) {
  return str_starts_with(line_text(reader, (Span){reader->at, reader->end}), "JIT:") ||
         build_context(reader->builder) == CONTEXT_LOG_TOP;
}

void hir_lower(Builder *builder, const Statement *statement) {
  LineReader reader = line_reader(builder, statement->span);
  if (reader.at == reader.end || (!statement->body_count && is_log_text(&reader)))
    return;
  Op *op = build_op(builder);
  op->span = (Span){reader.at, reader.end};
  op->name = (Span){reader.at, reader.at};
  if (statement->body_count)
    read_function(&reader, op, statement);
  else if (build_context(builder) == CONTEXT_TOP)
    line_fail(&reader, "'fun'");
  else
    read_in_function(&reader, op);
  if (reader.expected) {
    op->flags |= OP_BROKEN;
    line_report(&reader);
  }
}
