#include "languages/hir/instruction.h"

#include "languages/hir/hir.h"
#include "verify/catalogue.h"

// The most that a string in a type can take up, once invalid bytes are replaced.
enum { LONGEST_CONSTANT_BYTES = 72 };

// The JIT's verifier does not look at the registers in details.
enum { DETAIL_FLAGS = REF_OPTIONAL | REF_UNORDERED };

Name hir_name(NameKind kind, Str spelling) {
  if (kind == NAME_VALUE) {
    if (!spelling.size || spelling.data[0] != 'v')
      return 0;
    spelling = str_from(spelling, 1);
  }
  for (size_t i = 0; i < spelling.size; i++)
    if (!is_digit(spelling.data[i]))
      return 0;
  while (spelling.size > 1 && spelling.data[0] == '0')
    spelling = str_from(spelling, 1);
  return spelling.size ? name_in(kind, spelling) : 0;
}

// Passes nothing unless a name of that kind is next.
static Name read_name(LineReader *reader, NameKind kind, Span *span) {
  *span = line_word(reader);
  Name name = hir_name(kind, line_text(reader, *span));
  if (!name)
    reader->at = span->start;
  return name;
}

static Ref *read_reference(LineReader *reader, NameKind kind) {
  Span span;
  Name name = read_name(reader, kind, &span);
  return name ? build_ref(reader->builder, kind, name, span, NULL) : NULL;
}

Ref *hir_read_block(LineReader *reader) {
  Ref *ref = read_reference(reader, NAME_BLOCK);
  if (!ref)
    line_fail(reader, "the number of a block");
  return ref;
}

// Passes one character, or the start and the whole string of a type such as `Str["a"]`.
static void step(LineReader *reader) {
  Str rest = line_text(reader, (Span){reader->at++, reader->end});
  if (rest.data[0] != '[' || !str_starts_with(rest, "[\""))
    return;
  for (uint32_t i = 2; i < rest.size && i < LONGEST_CONSTANT_BYTES; i++) {
    if (str_starts_with(str_from(rest, i), "\"]") || str_starts_with(str_from(rest, i), "\"...]")) {
      reader->at += i;
      return;
    }
  }
}

// A type ends at the first `=` outside its brackets.
static const Term *read_type(LineReader *reader) {
  line_peek(reader);
  Span span = {reader->at, reader->at};
  bool bracketed = false;
  while (!line_is_done(reader) && (bracketed || line_char(reader) != '=')) {
    char c = line_char(reader);
    if (!bracketed && reader->at > span.end)
      break;
    bracketed = c == '[' || (bracketed && c != ']');
    step(reader);
    span.end = reader->at;
  }
  if (!span_size(span)) {
    line_fail(reader, "a type");
    return NULL;
  }
  return term_make(build_terms(reader->builder),
                   &(Term){.kind = HIR_TYPE, .text = line_text(reader, span)});
}

// Returns the register's name, or 0 if the instruction has no output.
static Name read_output(LineReader *reader, Op *op) {
  Span span;
  Name name = read_name(reader, NAME_VALUE, &span);
  if (!name)
    return 0;
  const Term *type = line_take(reader, ':') ? read_type(reader) : NULL;
  build_def(reader->builder, NAME_VALUE, name, span, type)->flags = DEF_TYPE_WRITTEN;
  // Types are inferred only once a function is in SSA form.
  op->flags |= type ? OP_PROVES_SSA : 0;
  line_expect(reader, '=', "'='");
  return name;
}

// Immediates are free text, and end at the last `>` of the line.
static bool skip_immediates(LineReader *reader) {
  uint32_t start = reader->at;
  uint32_t end = 0;
  while (!line_is_done(reader)) {
    end = line_char(reader) == '>' ? reader->at + 1 : end;
    step(reader);
  }
  if (!end)
    line_fail(reader, "'>'");
  reader->at = end ? end : start;
  return end;
}

static bool read_branch(LineReader *reader, const char *operands) {
  if (!line_expect(reader, '<', "'<' and the blocks to go to"))
    return false;
  for (const char *operand = operands; *operand == 'b'; operand++) {
    if (operand != operands && !line_expect(reader, ',', "',' and a second block"))
      return false;
    Ref *target = hir_read_block(reader);
    if (!target)
      return false;
    target->flags = REF_EDGE;
  }
  bool closed = strchr(operands, 't')
                    ? line_expect(reader, ',', "',' and a type") && skip_immediates(reader)
                    : line_expect(reader, '>', "'>'");
  return closed && (!strchr(operands, 'v') || read_reference(reader, NAME_VALUE) ||
                    line_fail(reader, "a register to branch on"));
}

// The text has all blocks first, and the model wants pairs of a value and its block.
static void pair_entries(Builder *builder, uint32_t pairs) {
  uint32_t count;
  Ref *refs = build_refs(builder, &count);
  const Ref *written = arena_copy(build_scratch(builder), refs, count * sizeof *refs);
  for (uint32_t i = 0; i < pairs; i++) {
    refs[2 * i] = written[pairs + i];
    refs[2 * i].flags = REF_INCOMING;
    refs[2 * i + 1] = written[i];
    refs[2 * i + 1].flags = REF_PREDECESSOR;
  }
}

static bool read_phi(LineReader *reader, Op *op) {
  uint32_t blocks = 0;
  uint32_t values = 0;
  if (!line_expect(reader, '<', "'<' and the blocks that the values come from"))
    return false;
  for (bool more = line_peek(reader) != '>'; more; more = line_take(reader, ','), blocks++)
    if (!hir_read_block(reader))
      return false;
  if (!line_expect(reader, '>', "',' or '>'"))
    return false;
  while (read_reference(reader, NAME_VALUE))
    values++;
  if (!line_is_done(reader))
    return line_fail(reader, "a register");
  op->flags |= OP_PROVES_SSA;
  if (values != blocks) {
    op->flags |= OP_BROKEN;
    build_report(reader->builder, DIAG_PHI_ENTRY, op->name,
                 "this phi has %u block%s but %u operand%s", blocks, blocks == 1 ? "" : "s", values,
                 values == 1 ? "" : "s");
  } else if (blocks) {
    pair_entries(reader->builder, blocks);
  }
  return true;
}

// The immediates of `RaiseStatic` end in its live values: `<<1> o:v3>>`.
static void read_live_values(const LineReader *reader, Span immediates) {
  LineReader live = line_reader(reader->builder, immediates);
  for (uint32_t at = immediates.start; at < immediates.end; at++)
    live.at = reader->text.data[at] == '"' ? at : live.at;
  while (live.at < live.end) {
    Ref *ref = reader->text.data[live.at++] == ':' ? read_reference(&live, NAME_VALUE) : NULL;
    if (ref)
      ref->flags = DETAIL_FLAGS;
  }
}

// `unbound` is a register that the instruction may read before anything assigns it.
static bool read_operands(LineReader *reader, Str opcode, Name unbound) {
  uint32_t start = reader->at;
  if (line_take(reader, '<') && !skip_immediates(reader))
    return false;
  if (str_is(opcode, "RaiseStatic"))
    read_live_values(reader, (Span){start, reader->at});
  for (;;) {
    Ref *ref = read_reference(reader, NAME_VALUE);
    if (ref)
      ref->flags = ref->name == unbound ? REF_UNORDERED : 0;
    else if (!line_take_word(reader, STR("nullptr")))
      return true;
  }
}

// Mentions each register in the rest of the statement. Returns how many braces stay open.
static int read_details(LineReader *reader) {
  int depth = 0;
  for (line_skip_space(reader); reader->at < reader->end; line_skip_space(reader)) {
    char c = line_char(reader);
    Ref *ref = read_reference(reader, NAME_VALUE);
    if (ref) {
      ref->flags = DETAIL_FLAGS;
    } else if (c == '\'') {
      line_rest(reader);
    } else if (!span_size(line_word(reader))) {
      depth += (c == '{') - (c == '}');
      step(reader);
    }
  }
  return depth;
}

static void report_unknown(LineReader *reader, Span name) {
  const OpcodeEntry *nearest = opcode_table_nearest(&HIR_OPCODES, line_text(reader, name));
  if (nearest)
    build_report(reader->builder, DIAG_UNKNOWN_OPERATION, name,
                 "unknown instruction '%.*s'; did you mean '%s'?", STR_ARG(line_text(reader, name)),
                 nearest->name);
  else
    build_report(reader->builder, DIAG_UNKNOWN_OPERATION, name, "unknown instruction '%.*s'",
                 STR_ARG(line_text(reader, name)));
}

static bool read_first_line(LineReader *reader, Op *op) {
  Name output = read_output(reader, op);
  if (reader->expected || !is_letter(line_peek(reader)))
    return line_fail(reader, "an instruction");
  op->name = line_word(reader);
  Str opcode = line_text(reader, op->name);
  const OpcodeEntry *entry = op->info = opcode_table_find(&HIR_OPCODES, opcode);
  op->flags |= entry ? entry->flags : OP_UNKNOWN;
  if (str_is(opcode, "LoadArg") || str_is(opcode, "LoadCurrentFunc") || str_is(opcode, "LoadFrame"))
    op->code = HIR_ENTRY_LOAD;
  if (op->flags & OP_PHI)
    return output ? read_phi(reader, op) : line_fail(reader, "a register and '=' before 'Phi'");
  // Before SSA construction, `v0 = CheckVar v0` tests a variable that may never be bound.
  bool tests_binding = str_is(opcode, "CheckVar") && !(op->flags & OP_PROVES_SSA);
  if (entry && entry->operands)
    return read_branch(reader, entry->operands) &&
           (line_is_done(reader) || line_fail(reader, "the end of the line"));
  return read_operands(reader, opcode, tests_binding ? output : 0) &&
         (line_is_done(reader) || line_peek(reader) == '{' || line_fail(reader, "a register"));
}

void hir_read_instruction(LineReader *reader, Op *op) {
  read_first_line(reader, op);
  uint32_t line_end = reader->at;
  int depth = read_details(reader);
  if (depth < 0)
    reader->at = line_end;
  if (depth)
    line_fail(reader, depth > 0 ? "'}' after the details" : "'{' before the details");
  if (!op->info && !reader->expected)
    report_unknown(reader, op->name);
}
