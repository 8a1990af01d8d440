// Gives an `scf.if` or `scf.for` one more result: see Yielding in ir/rewriter.h.

#include "ir/place.h"
#include "ir/statement_edits.h"
#include "ir/walk.h"
#include "languages/mlir/ide/rewriting.h"
#include "languages/mlir/parse/operation.h"
#include "languages/mlir/registry/registry.h"
#include "text/lists.h"

typedef struct {
  const NewValue *result;
  const Op *op;
  Edits *out;
} Writer;

static void PRINTF_LIKE(3) insert(const Writer *writer, uint32_t offset, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vec_push(writer->out,
           (Edit){{offset, offset}, arena_vformat(writer->result->arena, format, arguments)});
  va_end(arguments);
}

static bool is_named(const Op *op, const char *name) {
  const OpInfo *info = op ? op->info : NULL;
  return info && op->code == MLIR_FORM_CUSTOM && mlir_is_exact(op) && str_is(info->name, name);
}

// Where the last operand ends, with its result number.
static uint32_t end_of_operands(const Text *text, const Op *op) {
  uint32_t end = op_place(op, op->name).end;
  MlirOperands operands = mlir_operands(op);
  EACH (operand, operands.items, operands.count)
    if (op_place(op, operand->span).end > end)
      end = op_place(op, operand->span).end;
  if (text_byte(text, end) == '#')
    end = list_find(text, (Span){end, op_place(op, op->span).end}, " \t\r\n,:){");
  return end;
}

// The end of the type at `at`, or of the last in a list that starts there.
static uint32_t end_of_types(const Text *text, uint32_t at, uint32_t limit) {
  for (;;) {
    while (at < limit && strchr(" \t\r\n", text_byte(text, at)))
      at++;
    at = list_find(text, (Span){at, limit}, " \t\r\n,{}");
    if (text_byte(text, at) != ',')
      return at;
    at++;
  }
}

static void add_result_name(const Writer *writer) {
  const Op *op = writer->op;
  if (op->def_count == 0)
    insert(writer, op_place(op, op->span).start, "%s = ", writer->result->name);
  else
    insert(
        writer,
        list_find(writer->result->text,
                  (Span){def_place(&op->defs[op->def_count - 1]).end, op_place(op, op->name).start},
                  " \t="),
        ", %s", writer->result->name);
}

// `from` is in the header, before its arrow if it has one.
static void add_result_type(const Writer *writer, uint32_t from) {
  const Text *text = writer->result->text;
  if (mlir_results(writer->op).count == 0) {
    insert(writer, from, " -> (%s)", writer->result->type);
    return;
  }
  uint32_t limit = region_place(writer->op->regions).start;
  uint32_t start = list_find(text, (Span){from, limit}, "-") + strlen("->");
  while (start < limit && text_byte(text, start) == ' ')
    start++;
  uint32_t end = end_of_types(text, start, limit);
  if (text_byte(text, start) == '(') {
    insert(writer, end - 1, ", %s", writer->result->type);
  } else {
    insert(writer, start, "(");
    insert(writer, end, ", %s)", writer->result->type);
  }
}

static const char *yield_line(const Writer *writer, const Op *model, const char *value) {
  const NewValue *result = writer->result;
  const Op *indented = model ? model : writer->op;
  return arena_format(
      result->arena, "%s%sscf.yield %s : %s",
      indentation_at(result->text, op_place(indented, indented->span).start, result->arena),
      model ? "" : "  ", value, result->type);
}

static void yield_from(const Writer *writer, const Region *region, const char *value) {
  const NewValue *result = writer->result;
  const Op *last = region_is_empty(region) ? NULL : block_last(region, 0);
  if (!is_named(last, "scf.yield")) {
    vec_push(writer->out,
             edit_appending(result->text, region, yield_line(writer, last, value), result->arena));
    return;
  }
  uint32_t operands_end = end_of_operands(result->text, last);
  if (mlir_operands(last).count == 0) {
    insert(writer, operands_end, " %s : %s", value, result->type);
    return;
  }
  uint32_t limit = op_place(last, last->span).end;
  uint32_t colon = list_find(result->text, (Span){operands_end, limit}, ":");
  insert(writer, operands_end, ", %s", value);
  insert(writer, end_of_types(result->text, colon + 1, limit), ", %s", result->type);
}

static void yield_from_if(const Writer *writer, const Yielding *yielding) {
  const Op *op = writer->op;
  const NewValue *result = writer->result;
  add_result_type(writer, end_of_operands(result->text, op));
  EACH (region, op->regions, op->region_count) {
    const char *value = region == yielding->region ? yielding->value : yielding->placeholder;
    uint32_t then_end = region_closer_place(op->regions);
    if (region == op->regions || text_byte(result->text, region_place(region).start - 1) == '{')
      yield_from(writer, region, value);
    else
      insert(writer, then_end + 1, " else {\n%s\n%s}",
             yield_line(writer, block_last(op->regions, 0), value),
             indentation_at(result->text, op_place(op, op->span).start, result->arena));
  }
}

// The placeholder is the result of a loop that never runs.
static void yield_from_for(const Writer *writer, const Yielding *yielding) {
  uint32_t end = end_of_operands(writer->result->text, writer->op);
  bool is_first = mlir_results(writer->op).count == 0;
  insert(writer, end, is_first ? " iter_args(%s = %s)" : ", %s = %s", yielding->spare_name,
         yielding->placeholder);
  add_result_type(writer, end);
  yield_from(writer, yielding->region, yielding->value);
}

bool mlir_yield(const Yielding *yielding, Edits *out) {
  Writer writer = {&yielding->result, yielding->region->parent, out};
  bool is_if = is_named(writer.op, "scf.if");
  if (!is_if && !is_named(writer.op, "scf.for"))
    return false;
  add_result_name(&writer);
  (is_if ? yield_from_if : yield_from_for)(&writer, yielding);
  return true;
}
