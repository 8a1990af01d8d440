// Reads an instruction by the grammar's tables. Its text is one piece: see grammar/spirv.

#include "ir/builder.h"
#include "languages/spirv/claims.h"
#include "languages/spirv/tokens.h"
#include "verify/catalogue.h"

enum { LONGEST_QUOTED = 60, FIRST_LITERALS = 16 };

// Room for the literals of one instruction, kept for the next.
typedef struct {
  int64_t *items; // the opcode comes first, as a type's term needs it
  uint32_t count, capacity;
} Literals;

typedef struct {
  Builder *builder;
  Str text; // up to the end of the instruction
  SpirvToken token;
  Op *op;
  const SpirvInstruction *instruction;
  SpirvPattern *pattern;
  Literals *literals;
  Str literal_text;
  Span result;       // empty if there is none
  uint32_t id_count; // of operands, without the result type
  bool has_body;
  NameKind raw_kind; // of the result of an instruction that is written in raw words
} Reader;

static Str token_text(const Reader *reader) {
  return str_slice(reader->text, reader->token.span);
}

static void advance(Reader *reader) {
  reader->op->span.end = reader->token.span.end;
  reader->token = spirv_token_at(reader->text, reader->token.span.end);
}

// The start of a token, for a message.
static Str excerpt(Str text) {
  size_t size = 0;
  while (size < text.size && !is_line_break(text.data[size]) &&
         (size < LONGEST_QUOTED || (text.data[size] & 0xC0) == 0x80))
    size++;
  return (Str){text.data, size};
}

PRINTF_LIKE(4)
static void fail(Reader *reader, const DiagnosticKind *kind, Span span, const char *format, ...) {
  if (reader->op->flags & OP_BROKEN)
    return;
  va_list arguments;
  va_start(arguments, format);
  build_report(reader->builder, kind, span, "%s",
               arena_vformat(build_scratch(reader->builder), format, arguments));
  va_end(arguments);
  reader->op->flags |= OP_BROKEN;
}

static void fail_expecting(Reader *reader, const char *expected) {
  fail(reader, DIAG_SYNTAX, reader->token.span, "expected %s, found '%.*s'", expected,
       STR_ARG(excerpt(token_text(reader))));
}

// Such as KHR or INTEL. New names come with one, so the tables may just be older than the file.
static bool has_vendor_suffix(Str name) {
  size_t capitals = 0;
  while (capitals < name.size && name.data[name.size - 1 - capitals] >= 'A' &&
         name.data[name.size - 1 - capitals] <= 'Z')
    capitals++;
  return capitals >= 2 && capitals < name.size;
}

// Names that differ in a number, such as Float6EXT and Float8EXT, are relatives and no slip.
static bool has_same_digits(Str name, const char *known) {
  EACH (c, name.data, name.size) {
    if (!is_digit(*c))
      continue;
    known += strcspn(known, "0123456789");
    if (*known != *c)
      return false;
    known++;
  }
  return !strpbrk(known, "0123456789");
}

static bool is_of_vendor(const Reader *reader) {
  return reader->instruction && has_vendor_suffix(reader->instruction->name);
}

static void report_unknown(Reader *reader, Span span, const char *what, const char *nearest) {
  Str name = str_slice(reader->text, span);
  Arena *scratch = build_scratch(reader->builder);
  const char *message =
      arena_format(scratch, "unknown %s '%.*s'%s", what, STR_ARG(excerpt(name)),
                   nearest ? arena_format(scratch, "; did you mean '%s'?", nearest) : "");
  bool is_slip = nearest && has_same_digits(name, nearest);
  if (is_slip || (!has_vendor_suffix(name) && !is_of_vendor(reader)))
    fail(reader, DIAG_SYNTAX, span, "%s", message);
  else if (!(reader->op->flags & OP_BROKEN))
    build_report(reader->builder, DIAG_UNKNOWN_OPERATION, span, "%s", message);
}

static void add_literal(Reader *reader, int64_t value) {
  Literals *literals = reader->literals;
  if (literals->count == literals->capacity) {
    literals->capacity = literals->capacity ? literals->capacity * 2 : FIRST_LITERALS;
    int64_t *items = ARENA_NEW(build_scratch(reader->builder), int64_t, literals->capacity);
    if (literals->count)
      memcpy(items, literals->items, literals->count * sizeof *items);
    literals->items = items;
  }
  literals->items[literals->count++] = value;
}

static bool check_id(Reader *reader) {
  Str id = token_text(reader);
  bool legal = spirv_is_id(str_from(id, 1));
  if (!legal)
    fail(reader, DIAG_SYNTAX, reader->token.span,
         "'%.*s' is no id: only letters, digits and underscores follow the '%%'",
         STR_ARG(excerpt(id)));
  return legal;
}

static Ref *add_ref(Reader *reader, SpirvIdUse use) {
  Ref *ref = build_ref(reader->builder, use.kind, spirv_name(token_text(reader)),
                       reader->token.span, NULL);
  ref->flags = use.flags | (check_id(reader) ? 0 : REF_OPTIONAL);
  return ref;
}

static void fail_unclosed(Reader *reader) {
  uint32_t start = reader->token.span.start;
  Span line = {start, start};
  while (line.end < reader->token.span.end && !is_line_break(reader->text.data[line.end]))
    line.end++;
  fail(reader, DIAG_SYNTAX, line, "this string is never closed");
}

// For operands that the tables do not describe.
static void read_loosely(Reader *reader, uint16_t flags) {
  for (; reader->token.kind != SPIRV_TOKEN_END; advance(reader)) {
    uint16_t optional = reader->op->flags & OP_BROKEN ? REF_OPTIONAL : 0;
    if (reader->token.kind == SPIRV_TOKEN_ID)
      add_ref(reader, (SpirvIdUse){NAME_ANY, flags | optional});
    else if (reader->token.kind == SPIRV_TOKEN_UNCLOSED_STRING)
      fail_unclosed(reader);
  }
  reader->pattern->count = 0;
}

// What is left cannot be matched with the grammar, so it may hide a branch's targets too.
static void give_up(Reader *reader) {
  if (!(reader->op->flags & OP_BROKEN))
    reader->op->flags |= OP_UNKNOWN;
  read_loosely(reader, REF_UNORDERED);
}

static void read_id(Reader *reader, const SpirvOperand *operand) {
  if (operand->kind->category == SPIRV_RESULT_TYPE)
    add_ref(reader, (SpirvIdUse){NAME_ALIAS, REF_BACKWARD})->role = SPIRV_ROLE_RESULT_TYPE;
  else
    add_ref(reader, spirv_id_use(reader->instruction, operand, reader->id_count++));
}

static bool read_integer(Reader *reader) {
  SpirvInteger integer;
  if (!spirv_parse_integer(token_text(reader), &integer))
    return false;
  // The cases of a switch have the selector's type.
  bool is_plain = reader->op->code != SpvOpSwitch;
  if (is_plain && (integer.negative || integer.magnitude > UINT32_MAX))
    fail_expecting(reader, "an unsigned 32-bit integer");
  add_literal(reader, (int64_t)(integer.negative ? -integer.magnitude : integer.magnitude));
  return true;
}

static bool read_number(Reader *reader) {
  char first = token_text(reader).data[0];
  bool fits = is_digit(first) || first == '-' || first == '+' || first == '.';
  if (fits)
    reader->literal_text = token_text(reader);
  return fits;
}

static void read_string(Reader *reader) {
  uint32_t code = reader->op->code;
  Span span = reader->token.span;
  if (code == SpvOpString || code == SpvOpExtInstImport || code == SpvOpName ||
      code == SpvOpMemberName || code == SpvOpExtension)
    reader->literal_text = str_slice(reader->text, (Span){span.start + 1, span.end - 1});
}

static bool read_enumerants(Reader *reader, const SpirvKind *kind, bool may_end) {
  uint32_t value = 0;
  Span unknown;
  Str word = token_text(reader);
  if (spirv_take_enumerants(reader->pattern, kind, word, &value, &unknown)) {
    add_literal(reader, value);
    return true;
  }
  if (may_end || !span_size(unknown))
    return false;
  uint32_t start = reader->token.span.start;
  report_unknown(reader, (Span){start + unknown.start, start + unknown.end}, kind->name,
                 spirv_nearest_enumerant(kind, str_slice(word, unknown)));
  give_up(reader);
  return true;
}

static bool writes_memory(const SpirvInstruction *extended) {
  return extended->set != SPIRV_GLSL || extended->opcode == GlslModf ||
         extended->opcode == GlslFrexp;
}

// Lowering cannot see which set the id before the name imports; check_arithmetic.c compares them.
static void read_extended_name(Reader *reader) {
  Str name = token_text(reader);
  const SpirvInstruction *extended = spirv_extended_instruction(name);
  reader->literal_text = name;
  reader->pattern->count = 0;
  if (extended) {
    reader->op->info = extended;
    reader->op->flags |= writes_memory(extended) ? 0 : OP_PURE;
    spirv_expect(reader->pattern, extended->operands);
    return;
  }
  // Only the instructions of non-semantic sets can be given by number.
  bool is_debug_info =
      is_digit(name.data[0]) || (str_starts_with(name, "Debug") && !str_is(name, "DebugPrintf"));
  reader->op->flags |= is_debug_info ? OP_TRIVIA : 0;
  read_loosely(reader, is_debug_info ? REF_UNORDERED | REF_MARKER : 0);
}

static void read_opcode_name(Reader *reader) {
  const SpirvInstruction *nested = spirv_instruction_without_prefix(token_text(reader));
  if (nested) {
    add_literal(reader, nested->opcode);
    spirv_expect_nested(reader->pattern, nested);
  } else {
    report_unknown(reader, reader->token.span, "operation", NULL);
    give_up(reader);
  }
}

// False, with nothing read, if the token does not fit.
static bool read_operand(Reader *reader, const SpirvOperand *operand, bool may_end) {
  SpirvCategory category = operand->kind->category;
  SpirvTokenKind wanted = category == SPIRV_STRING ? SPIRV_TOKEN_STRING : SPIRV_TOKEN_WORD;
  if (category == SPIRV_ID || category == SPIRV_RESULT_TYPE)
    wanted = SPIRV_TOKEN_ID;
  if (reader->token.kind != wanted)
    return false;
  switch (category) {
  case SPIRV_INTEGER:
    return read_integer(reader);
  case SPIRV_NUMBER:
    return read_number(reader);
  case SPIRV_ENUM:
  case SPIRV_MASK:
    return read_enumerants(reader, operand->kind, may_end);
  case SPIRV_STRING:
    read_string(reader);
    return true;
  case SPIRV_EXTENDED_NAME:
    read_extended_name(reader);
    return true;
  case SPIRV_OPCODE_NAME:
    read_opcode_name(reader);
    return true;
  default:
    read_id(reader, operand);
    return true;
  }
}

static const char *describe_operand(Reader *reader, const SpirvOperand *operand) {
  static const char *const FORMS[] = {
      [SPIRV_RESULT_TYPE] = "a type id",
      [SPIRV_ID] = "an id",
      [SPIRV_INTEGER] = "an integer",
      [SPIRV_NUMBER] = "a number",
      [SPIRV_STRING] = "a string",
      [SPIRV_EXTENDED_NAME] = "a name",
      [SPIRV_OPCODE_NAME] = "a name",
      [SPIRV_ENUM] = "an enumerant",
      [SPIRV_MASK] = "enumerants joined by '|'",
      [SPIRV_PAIR] = "a pair",
  };
  const SpirvKind *kind = operand->kind;
  if (strcmp(operand->name, "IdRef") == 0 || strcmp(operand->name, "LiteralInteger") == 0)
    return FORMS[kind->category];
  return arena_format(build_scratch(reader->builder), "%s (%s)", FORMS[kind->category],
                      operand->name);
}

static const char *instruction_name(const Reader *reader) {
  return ((const SpirvInstruction *)reader->op->info)->name.data;
}

// The first word of an instruction has its number of words in the upper half.
static bool starts_raw_instruction(const Reader *reader) {
  SpirvInteger word;
  return reader->token.kind == SPIRV_TOKEN_RAW &&
         spirv_parse_integer(str_from(token_text(reader), 1), &word) && word.magnitude > UINT16_MAX;
}

// Stops early at a line that does not continue a complete instruction.
static void read_operands(Reader *reader) {
  while (reader->token.kind != SPIRV_TOKEN_END && !(reader->op->flags & OP_BROKEN)) {
    bool may_end =
        reader->token.leads_line && !reader->has_body && !spirv_required_operand(reader->pattern);
    if (may_end && starts_raw_instruction(reader))
      return;
    if (reader->token.kind == SPIRV_TOKEN_RAW ||
        reader->token.kind == SPIRV_TOKEN_UNCLOSED_STRING) {
      give_up(reader);
      return;
    }
    const SpirvOperand *operand = spirv_take_operand(reader->pattern);
    if (operand && read_operand(reader, operand, may_end)) {
      if (reader->token.kind != SPIRV_TOKEN_END)
        advance(reader);
    } else if (may_end) {
      return;
    } else if (operand) {
      fail_expecting(reader, describe_operand(reader, operand));
    } else if (is_of_vendor(reader) && reader->instruction->class == SPIRV_CLASS_UNSORTED) {
      build_report(reader->builder, DIAG_UNKNOWN_OPERATION, reader->token.span,
                   "%s takes no more operands, unless this is a later revision of it",
                   instruction_name(reader));
      give_up(reader);
    } else {
      fail(reader, DIAG_SYNTAX, reader->token.span, "%s takes no more operands",
           instruction_name(reader));
    }
  }
  const SpirvOperand *missing = spirv_required_operand(reader->pattern);
  if (missing)
    fail(reader, DIAG_SYNTAX, reader->op->name, "%s needs another operand: %s",
         instruction_name(reader), describe_operand(reader, missing));
  read_loosely(reader, REF_UNORDERED);
}

static bool is_separate(const Reader *reader, Span token) {
  return token.start > reader->result.end &&
         spirv_token_at(reader->text, token.end).span.start > token.end;
}

static void read_result(Reader *reader) {
  if (reader->token.kind == SPIRV_TOKEN_EQUALS) {
    fail(reader, DIAG_SYNTAX, reader->token.span, "expected a result id before '='");
    advance(reader);
  } else if (reader->token.kind == SPIRV_TOKEN_ID) {
    check_id(reader);
    reader->result = reader->token.span;
    advance(reader);
    if (reader->token.kind != SPIRV_TOKEN_EQUALS) {
      fail(reader, DIAG_SYNTAX, reader->result, "expected '=' after the result id");
      return;
    }
    Span equals = reader->token.span;
    advance(reader);
    if (reader->token.kind == SPIRV_TOKEN_END)
      fail(reader, DIAG_SYNTAX, equals, "expected an opcode after '='");
    else if (!is_separate(reader, equals))
      fail(reader, DIAG_SYNTAX, equals, "'=' needs a blank on both sides");
  }
}

// What `!0x00040015` or `OpUnknown(21, 4)` stands for, or NULL.
static const SpirvInstruction *raw_instruction(Str word) {
  Str number = str_from(word, str_starts_with(word, "!") ? strlen("!") : strlen("OpUnknown"));
  if (str_starts_with(number, "("))
    number = str_from(number, 1);
  size_t comma = str_find(number, STR(","));
  if (comma != STR_NOT_FOUND)
    number.size = comma;
  SpirvInteger integer;
  return spirv_parse_integer(number, &integer)
             ? spirv_instruction_of(integer.magnitude & UINT16_MAX)
             : NULL;
}

// Its words are in the order of the binary, so the result id is among the operands.
static void read_raw_instruction(Reader *reader) {
  const SpirvInstruction *instruction = raw_instruction(token_text(reader));
  bool is_typed = instruction && instruction->operands.count > 0 &&
                  instruction->operands.items->kind->category == SPIRV_RESULT_TYPE;
  bool has_result = instruction && instruction->has_result && !span_size(reader->result);
  uint32_t ids = 0;
  reader->op->flags |= OP_UNKNOWN;
  advance(reader);
  while (reader->token.kind != SPIRV_TOKEN_END &&
         !(reader->token.leads_line && !reader->has_body && starts_raw_instruction(reader))) {
    if (reader->token.kind == SPIRV_TOKEN_ID) {
      if (has_result && ids == (is_typed ? 1 : 0))
        reader->result = reader->token.span;
      else
        add_ref(reader, (SpirvIdUse){NAME_ANY, REF_UNORDERED | (instruction ? 0 : REF_OPTIONAL)});
      ids++;
    }
    advance(reader);
  }
  reader->raw_kind = instruction ? spirv_result_kind(instruction) : NAME_VALUE;
}

static void read_unknown_instruction(Reader *reader) {
  Str word = token_text(reader);
  if (reader->token.kind == SPIRV_TOKEN_RAW || str_starts_with(word, "OpUnknown(") ||
      str_is(word, "OpUnknown")) {
    read_raw_instruction(reader);
    return;
  }
  if (str_starts_with(word, "Op"))
    report_unknown(reader, reader->token.span, "opcode",
                   spirv_nearest_instruction(SPIRV_CORE, word));
  else
    fail_expecting(reader, reader->result.end ? "an opcode" : "an instruction");
  reader->op->flags |= OP_UNKNOWN;
  read_loosely(reader, REF_UNORDERED);
}

static void read_instruction(Reader *reader) {
  Op *op = reader->op;
  const SpirvInstruction *instruction = spirv_instruction(SPIRV_CORE, token_text(reader));
  if (reader->token.kind == SPIRV_TOKEN_WORD)
    op->name = reader->token.span;
  if (!instruction) {
    read_unknown_instruction(reader);
    return;
  }
  op->info = reader->instruction = instruction;
  op->code = instruction->opcode;
  op->flags |= spirv_op_flags(instruction);
  bool has_result = span_size(reader->result);
  if (instruction->has_result && !has_result)
    fail(reader, DIAG_SYNTAX, op->name, "%s needs a result id: write '%%name = ' before it",
         instruction->name.data);
  else if (has_result && !instruction->has_result)
    fail(reader, DIAG_SYNTAX, reader->result, "%s has no result", instruction->name.data);
  advance(reader);
  add_literal(reader, op->code);
  spirv_expect(reader->pattern, instruction->operands);
  read_operands(reader);
}

static const Term *id_term(Reader *reader, const Ref *ref) {
  TermPool *pool = build_terms(reader->builder);
  Str spelling = str_slice(reader->text, ref->span);
  if (ref->kind == NAME_ALIAS)
    return term_alias(pool, ref->name, spelling);
  int64_t name = (int64_t)ref->name;
  return term_make(
      pool, &(Term){.kind = TERM_SPIRV_ID, .text = spelling, .numbers = &name, .number_count = 1});
}

static const Term *alias_term(Reader *reader, const Ref *refs, uint32_t count) {
  TermPool *pool = build_terms(reader->builder);
  if (!spirv_is_understood(reader->op))
    return NULL;
  if (reader->instruction->class != SPIRV_CLASS_TYPE)
    return term_make(pool, &(Term){.kind = TERM_SPIRV_TEXT, .text = reader->literal_text});
  const Term **children = ARENA_NEW(build_scratch(reader->builder), const Term *, count + 1);
  for (uint32_t i = 0; i < count; i++)
    children[i] = id_term(reader, &refs[i]);
  return term_make(pool, &(Term){.kind = TERM_SPIRV_TYPE,
                                 .text = str_slice(reader->text, reader->result),
                                 .numbers = reader->literals->items,
                                 .number_count = reader->literals->count,
                                 .children = children,
                                 .child_count = count});
}

static NameKind result_kind(const Reader *reader) {
  if (reader->instruction)
    return spirv_result_kind(reader->instruction);
  return str_starts_with(str_slice(reader->text, reader->op->name), "OpType") ? NAME_ALIAS
                                                                              : reader->raw_kind;
}

static void define_result(Reader *reader) {
  uint32_t count;
  const Ref *refs = build_refs(reader->builder, &count);
  NameKind kind = result_kind(reader);
  const Term *type = NULL;
  if (kind == NAME_ALIAS)
    type = alias_term(reader, refs, count);
  else if (reader->op->code == SpvOpFunction)
    type = count == 2 ? id_term(reader, &refs[1]) : NULL;
  else if (count && refs->role == SPIRV_ROLE_RESULT_TYPE)
    type = id_term(reader, refs);
  Name name = spirv_name(str_slice(reader->text, reader->result));
  build_def(reader->builder, kind, name, reader->result, type)->flags =
      DEF_GLOBAL | DEF_TYPE_WRITTEN;
}

static void record_literals(Reader *reader) {
  const Literals *literals = reader->literals;
  Op *op = reader->op;
  if (!reader->instruction || (literals->count == 1 && !reader->literal_text.size))
    return;
  op->facts = term_make(build_terms(reader->builder), &(Term){.kind = TERM_SPIRV_LITERALS,
                                                              .text = reader->literal_text,
                                                              .numbers = literals->items + 1,
                                                              .number_count = literals->count - 1});
  if (op->code == SpvOpVariable && spirv_literal(op, 0) == SpvStorageClassFunction)
    op->flags |= OP_SLOT | (reader->id_count ? OP_STORE : 0);
}

static void start_op(Reader *reader) {
  reader->op = build_op(reader->builder);
  reader->op->span = reader->op->name = reader->token.span;
}

// Lines behind a complete instruction that start none themselves.
static void lower_stray_text(Reader *reader) {
  start_op(reader);
  reader->op->flags = OP_UNKNOWN;
  fail_expecting(reader, "an instruction");
  read_loosely(reader, REF_UNORDERED);
}

static void add_body(Reader *reader, const Statement *statement) {
  uint32_t blocks = reader->op->code == SpvOpFunction ? REGION_TERMINATED : 0;
  build_region(reader->builder, statement->bodies->inner, REGION_FUNCTION | blocks,
               CONTEXT_UNKNOWN);
  reader->op->span.end = statement->span.end;
}

static Literals *empty_literals(Builder *builder) {
  void **memo = build_memo(builder);
  if (!*memo)
    *memo = ARENA_NEW(build_scratch(builder), Literals, 1);
  Literals *literals = *memo;
  literals->count = 0;
  return literals;
}

static void lower_instruction(Reader *reader) {
  reader->raw_kind = NAME_VALUE;
  start_op(reader);
  read_result(reader);
  read_instruction(reader);
  record_literals(reader);
  if (span_size(reader->result))
    define_result(reader);
}

void spirv_lower(Builder *builder, const Statement *statement) {
  SpirvPattern pattern;
  pattern.count = 0;
  Reader reader = {.builder = builder,
                   .text = build_text(builder),
                   .pattern = &pattern,
                   .literals = empty_literals(builder),
                   .has_body = statement->body_count};
  reader.text.size = reader.has_body ? statement->bodies->inner.start : statement->span.end;
  reader.token = spirv_token_at(reader.text, statement->span.start);
  if (reader.token.kind == SPIRV_TOKEN_END)
    return;
  lower_instruction(&reader);
  if (reader.has_body) {
    add_body(&reader, statement);
    return;
  }
  spirv_add_claim(builder, reader.op);
  // The scanner does not know where these start.
  while (starts_raw_instruction(&reader)) {
    reader.instruction = NULL;
    reader.result = (Span){0};
    lower_instruction(&reader);
  }
  if (reader.token.kind != SPIRV_TOKEN_END)
    lower_stray_text(&reader);
}
