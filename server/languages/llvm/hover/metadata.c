// What metadata says, in a hover: alias analysis, branch weights and the variables of the source.

#include "analysis/lookup.h"
#include "ir/place.h"
#include "languages/llvm/hooks.h"
#include "languages/llvm/hover/rows.h"

#include <inttypes.h>

// An operand of a tuple. Anything else has none of the three.
typedef struct {
  const Op *node;
  const char *string;
  bool is_number;
  uint64_t number;
} Operand;

typedef VEC(Operand) Operands;

static Operand read_operand(Scan *scan, Arena *arena) {
  Operand operand = {0};
  if (scan->token.kind == LEX_METADATA) {
    const Def *node = scan_definition(scan);
    operand.node = node ? node->op : NULL;
  } else if (scan_accept(scan, '!')) {
    operand.string = scan_string(scan, arena);
  } else if (scan_accept(scan, LEX_INTEGER_TYPE) && scan->token.kind == LEX_INTEGER) {
    // LLVM prints a weight from 2^31 on as a negative `i32`.
    Str text = scan_word(scan);
    operand.is_number = true;
    operand.number =
        *text.data == '-' ? (uint32_t)-llvm_number(str_from(text, 1)) : llvm_number(text);
  }
  scan_skip_item(scan);
  return operand;
}

// Replaces `operands` by those of `!{...}`, if the node is a tuple.
static void read_tuple(const Op *node, Arena *arena, Operands *operands) {
  operands->count = 0;
  Scan scan = {0};
  scan_open(&scan, node);
  scan_past(&scan, "=");
  scan_accept_word(&scan, "distinct");
  if (scan_accept(&scan, '!') && scan_accept(&scan, '{')) {
    do
      vec_push(operands, read_operand(&scan, arena));
    while (scan_accept(&scan, ','));
  }
  scan_free(&scan);
}

// A type is `name, (member, offset)...`, where a scalar's one member is its parent. With sizes it
// is `parent, size, name, (member, offset, size)...`.
static const char *tbaa_type_name(const Operands *type) {
  if (type->count >= 3 && type->items[0].node)
    return type->items[2].string;
  return type->count ? type->items[0].string : NULL;
}

// The member that holds `offset`, which then counts from that member. NULL at the root.
static const Op *tbaa_step(const Operands *type, uint64_t *offset) {
  bool has_sizes = type->items[0].node != NULL;
  const Op *member = type->items[0].node;
  uint64_t start = 0;
  for (uint32_t i = has_sizes ? 3 : 1; i < type->count; i += has_sizes ? 3 : 2) {
    uint64_t at = i + 1 < type->count ? type->items[i + 1].number : 0;
    if (at > *offset)
      break;
    member = type->items[i].node;
    start = at;
  }
  *offset -= start;
  return member;
}

void llvm_describe_tbaa(const Op *node, Details *details) {
  enum { LONGEST_PATH = 32 }; // it may be a cycle
  Operands operands = {0};
  read_tuple(node, details->arena, &operands);
  const Operand *tag = operands.items;
  bool is_tag =
      operands.count >= 3 && operands.count <= 5 && tag[0].node && tag[1].node && tag[2].is_number;
  const Op *type = is_tag ? tag[0].node : NULL;
  const Op *accessed = is_tag ? tag[1].node : NULL;
  uint64_t offset = is_tag ? tag[2].number : 0;
  Buffer path = {0};
  for (int steps = 0; type && steps < LONGEST_PATH; steps++) {
    read_tuple(type, details->arena, &operands);
    const char *name = tbaa_type_name(&operands);
    if (!name)
      break;
    buffer_format(&path, "%s%s", steps ? " → " : "", name);
    accessed = type == accessed ? NULL : accessed;
    if (accessed)
      buffer_format(&path, " at %" PRIu64, offset);
    type = tbaa_step(&operands, &offset);
  }
  if (path.size && !type && !accessed)
    add_row(details, "TBAA path", &path);
  buffer_free(&path);
  vec_free(&operands);
}

// So that a rare way never reads as 0%, nor a likely one as 100%.
static void print_share(uint64_t weight, double total, Buffer *out) {
  double share = 100 * (double)weight / total;
  if (share > 0 && share < 0.01)
    buffer_add_string(out, "<0.01%");
  else if (share > 99.99 && share < 100)
    buffer_add_string(out, ">99.99%");
  else
    buffer_format(out, share < 1 ? "%.2g%%" : "%.4g%%", share);
}

// Prints what the weight with this index is for, if that is known.
static void print_way(Analysis *analysis, const Op *user, uint32_t index, Arena *arena,
                      Buffer *out) {
  if (user->code == LL_SELECT && index < 2)
    buffer_add_string(out, index ? "false: " : "true: ");
  uint32_t edges = 0;
  EACH (ref, user->refs, user->ref_count) {
    if (!(ref->flags & REF_EDGE) || edges++ != index)
      continue;
    const char *label = llvm_edge_label(analysis, user, ref, index, arena);
    buffer_format(out, "%s → ", label ? label : "");
    op_text(user, ref->span, out);
    buffer_add_string(out, ": ");
  }
}

void llvm_describe_weights(Analysis *analysis, const Op *node, const Op *user, Details *details) {
  enum { MOST_WEIGHTS = 16 };
  Operands operands = {0};
  read_tuple(node, details->arena, &operands);
  const char *kind = operands.count ? operands.items[0].string : NULL;
  uint32_t first = 1;
  while (first < operands.count && operands.items[first].string)
    first++;
  double total = 0;
  VEC_EACH (operand, &operands)
    total += (double)operand->number;
  // A call has one weight, which is a count.
  if (kind && str_is(str_of(kind), "branch_weights") && operands.count > first + 1 && total > 0) {
    for (uint32_t i = first; i < operands.count && i - first < MOST_WEIGHTS; i++) {
      Buffer code = {0};
      if (user)
        print_way(analysis, user, i - first, details->arena, &code);
      print_share(operands.items[i].number, total, &code);
      add_row(details, "Weight", &code);
    }
  }
  vec_free(&operands);
}

// What the value of a debug record is to its variable. The scan is before the expression.
static const char *relation_label(Scan *record) {
  if (!scan_past(record, "!DIExpression") || !scan_accept(record, '('))
    return "Describes variable";
  if (record->token.kind == ')')
    return "Variable";
  if (str_is(scan_word(record), "DW_OP_LLVM_fragment"))
    return "Part of variable";
  if (scan_accept_word(record, "DW_OP_deref") && record->token.kind == ')')
    return "Address of variable";
  return "Used to compute variable";
}

// Of a debug record or of a call of `llvm.dbg.value`. The code is NULL if it names no variable.
static DetailRow variable_row(const Op *op, Arena *arena) {
  Scan record = {0};
  Scan variable = {0};
  scan_open(&record, op);
  while (record.token.kind != LEX_METADATA && record.token.kind != LEX_END)
    scan_next(&record);
  const Def *node = scan_definition(&record);
  scan_open(&variable, node ? node->op : NULL);
  bool is_variable = scan_past(&variable, "!DILocalVariable");
  DetailRow row = {relation_label(&record),
                   is_variable ? scan_string_field(&variable, "name:", arena) : NULL};
  scan_free(&record);
  scan_free(&variable);
  return row;
}

void llvm_describe_record(const Op *record, Details *details) {
  DetailRow row = variable_row(record, details->arena);
  if (row.code)
    vec_push(&details->rows, (DetailRow){"Variable", row.code});
}

static bool has_row(const Details *details, DetailRow wanted) {
  VEC_EACH (row, &details->rows)
    if (strcmp(row->label, wanted.label) == 0 && strcmp(row->code, wanted.code) == 0)
      return true;
  return false;
}

void llvm_describe_variables(Analysis *analysis, const Def *value, Details *details) {
  // After inlining, a value may be the `this` of dozens of functions.
  enum { MOST_RECORDS = 16, MOST_VARIABLES = 4 };
  if (!value->binding)
    return;
  uint32_t records = 0;
  uint32_t end = details->rows.count + MOST_VARIABLES;
  VEC_EACH (use, analysis_uses(analysis, value->binding)) {
    if (!(use->ref->flags & REF_MARKER))
      continue;
    if (records++ == MOST_RECORDS || details->rows.count == end)
      return;
    DetailRow row = variable_row(use->op, details->arena);
    if (row.code && !has_row(details, row))
      vec_push(&details->rows, row);
  }
}
