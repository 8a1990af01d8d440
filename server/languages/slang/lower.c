// The statements of Slang IR. grammar/slang/src/pieces.h says what one holds.

#include "languages/slang/operands.h"

enum { CONTEXT_BODY = CONTEXT_FIRST_OF_LANGUAGE };
enum { CODE_FLAGS = REGION_TERMINATED | REGION_ENTRY_IS_TARGET };

// An instruction that may have a body.
typedef struct {
  const char *keyword;
  uint32_t code;
  uint16_t op_flags;
  uint32_t region_flags;
} Header;

// What is nested in a generic may use its values in any order, so slang_check_flow sees to the
// rest.
static const Header HEADERS[] = {
    {"func", SLANG_CODE, OP_FUNCTION, CODE_FLAGS | REGION_FUNCTION},
    {"generic", SLANG_GENERIC, 0, CODE_FLAGS | REGION_GRAPH},
    {"global_var", SLANG_CODE, 0, CODE_FLAGS},
    {"Expand", SLANG_CODE, 0, CODE_FLAGS},
    {"witness_table", SLANG_PARENT, 0, REGION_GRAPH},
    {"struct", SLANG_PARENT, 0, REGION_GRAPH},
    {"class", SLANG_PARENT, 0, REGION_GRAPH},
    {"GLSLShaderStorageBuffer", SLANG_PARENT, 0, REGION_GRAPH},
    {"SPIRVAsm", SLANG_PARENT, 0, REGION_GRAPH},
};

static void skip_debug_id(LineReader *reader) {
  if (line_peek(reader) == '{' && is_digit(reader->text.data[reader->at + 1])) {
    reader->at++;
    line_word(reader);
    line_take(reader, '}');
  }
}

static int64_t read_number(LineReader *reader) {
  Str digits = line_text(reader, line_word(reader));
  int64_t number = 0;
  for (size_t i = 0; i < digits.size && is_digit(digits.data[i]) && number < INT32_MAX / 10; i++)
    number = number * 10 + (digits.data[i] - '0');
  return number;
}

// Reads the optional `loc: LINE,COLUMN PATH` that ends a line.
static bool read_line_end(LineReader *reader, Op *op) {
  if (slang_at_location(reader)) {
    reader->at += strlen("loc:");
    int64_t place[2] = {read_number(reader), 0};
    bool is_known = line_take(reader, ',');
    place[1] = read_number(reader);
    Str path = line_text(reader, line_rest(reader));
    if (is_known)
      op->facts = term_make(
          build_terms(reader->builder),
          &(Term){.kind = SLANG_LOCATION, .text = path, .numbers = place, .number_count = 2});
  }
  return reader->at >= reader->end || line_fail(reader, "the end of the line");
}

static Def *read_typed_definition(LineReader *reader, NameKind kind) {
  Def *def = slang_read_definition(reader, kind);
  return def && slang_read_type(reader, &def->type) ? def : NULL;
}

// Behind the `[`.
static bool read_decoration(LineReader *reader) {
  return slang_read_operand(reader, ROLE_DECORATION) && line_expect(reader, ']', "']'");
}

static bool read_parameter(LineReader *reader) {
  for (line_skip_space(reader); line_take(reader, '['); line_skip_space(reader))
    if (!read_decoration(reader))
      return false;
  skip_debug_id(reader);
  if (!line_take_word(reader, STR("param")))
    return line_fail(reader, "'param'");
  return read_typed_definition(reader, NAME_VALUE);
}

static bool read_label(LineReader *reader) {
  if (!slang_read_definition(reader, NAME_BLOCK))
    return false;
  if (line_take(reader, '(') && !line_take(reader, ')')) {
    do {
      if (!read_parameter(reader))
        return false;
    } while (line_take(reader, ','));
    LineReader behind = *reader;
    line_skip_space(&behind);
    reader->at = line_char(&behind) == ')' ? behind.at : reader->at;
    if (!line_expect(reader, ')', "',' or ')'"))
      return false;
  }
  return line_expect(reader, ':', "':'");
}

static bool read_header(LineReader *reader, Op *op, const Header *header, bool has_body) {
  op->code = header->code;
  op->flags = header->op_flags;
  // These two compute a value where they stand.
  bool is_value =
      strcmp(header->keyword, "Expand") == 0 || strcmp(header->keyword, "SPIRVAsm") == 0;
  if (!read_typed_definition(reader, is_value ? NAME_VALUE : NAME_SYMBOL) ||
      !slang_read_list(reader, ROLE_TYPE))
    return false;
  if (!has_body) {
    line_take(reader, ';');
    return true;
  }
  LineReader behind = *reader;
  line_skip_space(&behind);
  reader->at = line_char(&behind) == '{' ? behind.at : reader->at;
  return line_expect(reader, '{', "'{'");
}

static bool read_instruction(LineReader *reader, Op *op) {
  if (line_take(reader, '@') && !slang_read_operand(reader, ROLE_TYPE))
    return false;
  if (line_take_word(reader, STR("let")) &&
      !(read_typed_definition(reader, NAME_VALUE) && line_expect(reader, '=', "'='")))
    return false;
  char first = line_peek(reader);
  if (first == '%' || line_is_done(reader))
    return line_fail(reader, "an instruction");
  Span name = line_word(reader);
  if ((!is_letter(first) && first != '_') || line_peek(reader) == ':') { // a literal
    reader->at = name.start;
    return slang_read_operand(reader, ROLE_NESTED);
  }
  op->name = name;
  if (str_is(line_text(reader, name), "EmbeddedDownstreamIR")) {
    reader->at = reader->end;
    return true;
  }
  const OpcodeEntry *entry = op->info = opcode_table_find(&SLANG_OPCODES, line_text(reader, name));
  op->flags |= entry ? entry->flags : 0;
  return slang_read_operands(reader, op);
}

static const Header *take_header(LineReader *reader) {
  EACH (header, HEADERS, COUNT_OF(HEADERS))
    if (line_char(reader) == *header->keyword && line_take_word(reader, str_of(header->keyword)))
      return header;
  return NULL;
}

// Reads the statement up to its first body, and returns its kind of header, if it has one.
static const Header *read_statement(LineReader *reader, Op *op, bool has_body) {
  skip_debug_id(reader);
  line_peek(reader);
  uint32_t start = reader->at;
  const Header *header = take_header(reader);
  if (header) {
    op->name = (Span){start, reader->at};
    read_header(reader, op, header, has_body);
  } else if (line_take_word(reader, STR("block"))) {
    op->name = (Span){start, reader->at};
    op->flags = OP_LABEL;
    read_label(reader);
  } else if (line_take(reader, '[')) {
    LineReader ahead = *reader;
    op->name = line_word(&ahead);
    op->code = SLANG_DECORATION;
    op->flags = OP_TRIVIA;
    read_decoration(reader);
  } else if (slang_at_location(reader)) {
    op->flags = OP_TRIVIA;
  } else if (has_body) {
    line_fail(reader, "'func', 'generic', 'struct' or another instruction with a body");
  } else {
    read_instruction(reader, op);
  }
  if (!reader->expected)
    read_line_end(reader, op);
  return header;
}

// At the top level order is free, and instructions that annotate others may name local values.
static void free_from_order(Builder *builder, Op *op) {
  uint32_t count;
  Ref *refs = build_refs(builder, &count);
  EACH (ref, refs, count)
    ref->flags |= REF_UNORDERED;
  op->flags &= ~(OP_PURE | OP_SLOT);
}

static bool mentions_names(const Builder *builder, BuildMark mark) {
  BuildMark now = build_mark(builder);
  return now.defs != mark.defs || now.refs != mark.refs;
}

// The text behind the closing brace may name the file that later locations are in.
static void lower_tail(Builder *builder, const Statement *statement) {
  LineReader tail = line_reader(builder, (Span){statement->bodies->inner.end, statement->span.end});
  if (!line_take(&tail, '}') || line_is_done(&tail))
    return;
  Op *op = build_op(builder);
  op->span = (Span){tail.at, tail.end};
  op->name = (Span){tail.at, tail.at};
  op->flags = OP_TRIVIA;
  if (!read_line_end(&tail, op))
    line_report(&tail);
}

static uint32_t end_of_body(const Builder *builder, const Statement *statement) {
  uint32_t end = statement->bodies->inner.end;
  while (end < statement->span.end && build_text(builder).data[end++] != '}') {
  }
  return end;
}

void slang_lower(Builder *builder, const Statement *statement) {
  const Body *body = statement->body_count ? statement->bodies : NULL;
  LineReader reader = line_reader(
      builder, (Span){statement->span.start, body ? body->inner.start : statement->span.end});
  if (reader.at == reader.end ||
      str_starts_with(line_text(&reader, (Span){reader.at, reader.end}), "###"))
    return;
  BuildMark mark = build_mark(builder);
  Op *op = build_op(builder);
  op->span = (Span){reader.at, body ? end_of_body(builder, statement) : reader.end};
  op->name = (Span){reader.at, reader.at};
  const Header *header = read_statement(&reader, op, body);
  if (reader.expected) {
    slang_salvage(&reader);
    op->flags |= OP_BROKEN;
    line_report(&reader);
  }
  Context context = build_context(builder);
  if (context == CONTEXT_TOP || context == CONTEXT_LOG_TOP)
    free_from_order(builder, op);
  if (body) {
    build_region(builder, body->inner, header ? header->region_flags : REGION_GRAPH, CONTEXT_BODY);
    lower_tail(builder, statement);
  } else if (context == CONTEXT_LOG_TOP && (op->flags & (OP_BROKEN | OP_TERMINATOR)) &&
             !mentions_names(builder, mark)) {
    build_rewind(builder, mark); // a message of the compiler before the first snapshot
  }
}
