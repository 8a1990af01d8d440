#include "languages/slang/operands.h"

#include "base/limits.h"
#include "verify/catalogue.h"

static uint16_t flags_of(OperandRole role) {
  switch (role) {
  case ROLE_EDGE:
    return REF_EDGE;
  case ROLE_OPAQUE_EDGE:
    return REF_EDGE | REF_OPAQUE_EDGE;
  case ROLE_ARGUMENT:
    return REF_ARGUMENT;
  case ROLE_CALLEE:
    return REF_CALLEE;
  case ROLE_CALL_ARGUMENT:
    return REF_CALL_ARGUMENT;
  case ROLE_ADDRESS:
    return REF_ADDRESS;
  case ROLE_STORED:
    return REF_STORED;
  case ROLE_MARKED:
    return REF_MARKER | REF_UNORDERED;
  case ROLE_TYPE:
    return REF_UNORDERED;
  case ROLE_DECORATION:
    return REF_OPTIONAL | REF_UNORDERED;
  default:
    return 0;
  }
}

static bool is_block_role(OperandRole role) {
  return role == ROLE_EDGE || role == ROLE_OPAQUE_EDGE || role == ROLE_STRUCTURE;
}

// The role of the names inside an operand that is not a name itself.
static OperandRole inner_role(OperandRole role) {
  return flags_of(role) & REF_UNORDERED ? role : ROLE_NESTED;
}

static void add_reference(LineReader *reader, NameKind kind, Span span, OperandRole role) {
  Str text = line_text(reader, span);
  Name name = kind == NAME_LITERAL ? name_in(NAME_LITERAL, text) : slang_name(str_from(text, 1));
  Ref *ref = build_ref(reader->builder, kind, name, span, NULL);
  ref->flags = flags_of(role);
  ref->role = (uint8_t)role;
}

// Passes nothing unless `%name` is next.
static bool read_name(LineReader *reader, Span *span) {
  if (line_peek(reader) != '%' || !is_word_character(reader->text.data[reader->at + 1]))
    return false;
  span->start = reader->at++;
  span->end = line_word(reader).end;
  return true;
}

static bool read_string(LineReader *reader) {
  for (reader->at++; !line_is_done(reader) && line_char(reader) != '"';) {
    bool escapes = line_char(reader) == '\\';
    reader->at++;
    reader->at += escapes && (line_char(reader) == '"' || line_char(reader) == '\\');
  }
  return line_expect(reader, '"', "'\"' to end the string");
}

// Such as `<null>` and `<binary blob>`.
static bool read_placeholder(LineReader *reader) {
  while (!line_is_done(reader) && line_char(reader) != '>')
    reader->at++;
  return line_expect(reader, '>', "'>'");
}

// A word, or a number in any of the ways that C libraries print one.
static bool read_atom(LineReader *reader) {
  uint32_t start = reader->at;
  for (char c; is_word_character(c = line_char(reader)) || (c && strchr("+-.#", c));)
    reader->at++;
  return reader->at > start || line_fail(reader, "an operand");
}

static bool read_nested(LineReader *reader, OperandRole role, unsigned depth);

static bool read_list(LineReader *reader, OperandRole role, unsigned depth) {
  if (!line_take(reader, '(') || line_take(reader, ')'))
    return true;
  do {
    if (!read_nested(reader, role, depth + 1))
      return false;
  } while (line_take(reader, ','));
  return line_expect(reader, ')', "',' or ')'");
}

static bool read_nested(LineReader *reader, OperandRole role, unsigned depth) {
  if (depth > LIMIT_TERM_DEPTH)
    return line_fail(reader, "an operand that is nested less deeply");
  Span name;
  if (read_name(reader, &name)) {
    add_reference(reader, NAME_ANY, name, role);
    return true;
  }
  // `%"name"` is an id of inline SPIR-V.
  reader->at += line_char(reader) == '%' && reader->text.data[reader->at + 1] == '"';
  if (line_char(reader) == '"')
    return read_string(reader);
  if (line_char(reader) == '<')
    return read_placeholder(reader);
  if (line_take_word(reader, STR("call")))
    return read_nested(reader, role, depth + 1) && read_list(reader, role, depth);
  if (!read_atom(reader) || !read_list(reader, role, depth))
    return false;
  return !line_take(reader, ':') || read_nested(reader, role, depth + 1);
}

// What was read from `start` on, without the blanks that looking ahead has passed.
static Span read_since(const LineReader *reader, uint32_t start) {
  Span span = {start, reader->at};
  while (span_size(span) && is_blank(reader->text.data[span.end - 1]))
    span.end--;
  return span;
}

// Reads a whole operand, and gives the first name in it, or NULL.
static bool read_inline(LineReader *reader, OperandRole role, Ref **first_name) {
  uint32_t before;
  build_refs(reader->builder, &before);
  bool is_read = read_nested(reader, role, 0);
  uint32_t count;
  Ref *refs = build_refs(reader->builder, &count);
  *first_name = count > before ? &refs[before] : NULL;
  return is_read;
}

bool slang_read_operand(LineReader *reader, OperandRole role) {
  Span span;
  if (read_name(reader, &span)) {
    add_reference(reader, is_block_role(role) ? NAME_BLOCK : NAME_ANY, span, role);
    return true;
  }
  if (is_block_role(role))
    return line_fail(reader, "the name of a block");
  uint32_t start = reader->at;
  Ref *first_name;
  if (!read_inline(reader, inner_role(role), &first_name))
    return false;
  Span whole = read_since(reader, start);
  // The generic of `call specialize(%f, ...)` is as near as the text comes to naming the callee.
  if (role == ROLE_CALLEE && first_name &&
      str_starts_with(line_text(reader, whole), "specialize(%"))
    first_name->flags |= REF_CALLEE;
  if (role == ROLE_ARGUMENT || role == ROLE_STORED || role == ROLE_CALL_ARGUMENT)
    add_reference(reader, NAME_LITERAL, whole, role);
  return true;
}

bool slang_read_list(LineReader *reader, OperandRole role) {
  return read_list(reader, role, 0);
}

// The roles of an instruction's operands: the fixed ones, and then a group that repeats.
typedef struct {
  Str fixed, repeated;
} Signature;

static Signature signature_of(const OpcodeEntry *entry) {
  Str letters = str_of(entry && entry->operands ? entry->operands : "*v");
  size_t star = strcspn(letters.data, "*");
  return (Signature){{letters.data, star}, str_from(letters, star + (star < letters.size))};
}

static OperandRole role_at(Signature signature, size_t index) {
  if (index < signature.fixed.size)
    return (OperandRole)signature.fixed.data[index];
  size_t group = signature.repeated.size;
  if (group < 1)
    return ROLE_NESTED;
  return (OperandRole)signature.repeated.data[(index - signature.fixed.size) % group];
}

bool slang_expects_block(Str before) {
  const char *opener = memchr(before.data, '(', before.size);
  Str name = str_trim((Str){before.data, opener ? (size_t)(opener - before.data) : 0});
  const OpcodeEntry *entry = opcode_table_find(&SLANG_OPCODES, name);
  size_t index = 0;
  int depth = 0;
  EACH (c, before.data, before.size) {
    depth += (*c == '(') - (*c == ')');
    index += *c == ',' && depth == 1;
  }
  return depth == 1 && is_block_role(role_at(signature_of(entry), index));
}

bool slang_at_location(LineReader *reader) {
  line_peek(reader);
  return str_starts_with(line_text(reader, (Span){reader->at, reader->end}), "loc:");
}

static void check_count(LineReader *reader, Op *op, Signature signature, size_t count) {
  size_t fixed = signature.fixed.size;
  size_t group = signature.repeated.size;
  // A group is one operand or a pair.
  if (count == fixed || (count > fixed && (group == 1 || (group == 2 && (count - fixed) % 2 == 0))))
    return;
  op->flags |= OP_BROKEN;
  build_report(reader->builder, DIAG_ARITY, op->name, "'%.*s' takes %s%zu operand%s%s, but has %zu",
               STR_ARG(line_text(reader, op->name)), group == 1 ? "at least " : "", fixed,
               fixed == 1 ? "" : "s", group > 1 ? " and then pairs" : "", count);
}

bool slang_read_operands(LineReader *reader, Op *op) {
  Signature signature = signature_of(op->info);
  size_t count = 0;
  // The callee of a plain call stands before the parentheses.
  if (role_at(signature, 0) == ROLE_CALLEE &&
      !slang_read_operand(reader, role_at(signature, count++)))
    return false;
  if (line_take(reader, '(') && !line_take(reader, ')')) {
    do {
      if (!slang_read_operand(reader, role_at(signature, count++)))
        return false;
    } while (line_take(reader, ','));
    if (!line_expect(reader, ')', "',' or ')'"))
      return false;
  }
  if (line_is_done(reader) || slang_at_location(reader))
    check_count(reader, op, signature, count);
  return true;
}

// Only for these does another spelling mean another type; the rest may differ in attributes, or be
// generic.
static bool is_scalar(Str type) {
  static const char *const SCALARS[] = {"Int",   "UInt",  "Float",  "Bool", "Half",   "Double",
                                        "Int64", "Int16", "UInt64", "Int8", "UInt16", "UInt8"};
  EACH (scalar, SCALARS, COUNT_OF(SCALARS))
    if (**scalar == type.data[0] && str_is(type, *scalar))
      return true;
  return false;
}

// The first name in a type is its child, which is where go to type definition leads.
static const Term *make_type(LineReader *reader, Str text, const Ref *first_name) {
  TermPool *terms = build_terms(reader->builder);
  const Term *named =
      first_name ? term_alias(terms, first_name->name, line_text(reader, first_name->span)) : NULL;
  return term_make(terms, &(Term){.kind = SLANG_TYPE,
                                  .text = text,
                                  .children = &named,
                                  .child_count = named != NULL,
                                  .flags = is_scalar(text) ? 0 : TERM_INCOMPLETE});
}

bool slang_read_type(LineReader *reader, const Term **type) {
  *type = NULL;
  if (!line_expect(reader, ':', "':' and a type"))
    return false;
  if (line_is_done(reader) || strchr("=,);{", line_char(reader)))
    return line_fail(reader, "a type");
  uint32_t start = reader->at;
  if (line_take_word(reader, STR("_")))
    return true;
  Ref *first_name;
  if (!read_inline(reader, ROLE_TYPE, &first_name))
    return false;
  *type = make_type(reader, line_text(reader, read_since(reader, start)), first_name);
  return true;
}

Def *slang_read_definition(LineReader *reader, NameKind kind) {
  Span span;
  Name name = 0;
  if (read_name(reader, &span)) {
    name = slang_name(str_from(line_text(reader, span), 1));
  } else if (line_take_word(reader, STR("_"))) {
    span = (Span){reader->at - 1, reader->at};
  } else {
    line_fail(reader, "a name such as '%1'");
    return NULL;
  }
  Def *def = build_def(reader->builder, kind, name, span, NULL);
  def->flags = DEF_GLOBAL | DEF_TYPE_WRITTEN;
  return def;
}

void slang_salvage(LineReader *reader) {
  for (line_skip_space(reader); reader->at < reader->end; line_skip_space(reader)) {
    Span name;
    if (read_name(reader, &name)) {
      // `%name :` is how any definition starts, whatever became of the word before it.
      bool defines = line_peek(reader) == ':';
      reader->at = defines ? name.start : reader->at;
      if (defines)
        slang_read_definition(reader, NAME_VALUE);
      else
        add_reference(reader, NAME_ANY, name, ROLE_DECORATION);
    } else if (line_char(reader) == '"') {
      read_string(reader);
    } else {
      reader->at++;
    }
  }
}
