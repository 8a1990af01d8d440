#include "base/limits.h"
#include "languages/mlir/parse/context.h"
#include "languages/mlir/parse/draft.h"

static void clear_types(DraftTypes *slots, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    slots[i] = (DraftTypes){0};
  slots[OP_MOST_PARTS] = (DraftTypes){0};
}

void restart_draft(Parser *p, const OpInfo *info, MlirForm form) {
  OpDraft *draft = p->op;
  draft->info = info;
  draft->form = form;
  draft->fallback_reason = NULL;
  draft->implies_results = draft->results_written = false;
  draft->symbol.name = 0;
  draft->location = draft->all_results = p->last_type = NULL;
  draft->arguments.count = draft->successors.count = draft->operands.count = 0;
  draft->regions.count = draft->entries.count = 0;
  draft->shared_arguments = draft->result_group_count = 0;
  clear_types(draft->operand_types, info ? info->operand_count : 0);
  clear_types(draft->result_types, info ? info->result_count : 0);
}

const OpInfo *op_info(const Parser *p) {
  return p->op->info;
}

Span op_name_span(const Parser *p) {
  return p->op->name;
}

void op_mark_inexact(Parser *p, const char *reason) {
  p->op->fallback_reason = reason;
  p->op->form = MLIR_FORM_HEURISTIC;
}

Group op_group(Parser *p, const char *name) {
  static const PartKind KINDS[] = {PART_OPERAND, PART_RESULT, PART_REGION};
  EACH (kind, KINDS, sizeof KINDS / sizeof *KINDS) {
    int index = op_info_find(p->op->info, *kind, str_of(name));
    if (index >= 0)
      return (Group)index;
  }
  give_up(p, "it declares no `%s`", name);
  return ALL_GROUPS;
}

Operands op_operand(Parser *p, Group group) {
  OpDraft *draft = p->op;
  if (!at(p, TOKEN_VALUE)) {
    expect_token(p, TOKEN_VALUE);
    return (Operands){draft->operands.count, 0};
  }
  DraftOperand operand = {.name = token_name(p), .span = token_span(p), .group = group};
  skip_token(p);
  if (at(p, TOKEN_HASH) && is_digit(token_text(p).data[1])) {
    uint64_t number = 0;
    bool fits = integer_magnitude(str_from(token_text(p), 1), &number);
    operand.result = fits && number < LIMIT_RESULT_COUNT ? number : LIMIT_RESULT_COUNT;
    skip_token(p);
  }
  scratch_push(p, &draft->operands, operand);
  return (Operands){draft->operands.count - 1, 1};
}

uint32_t op_operand_mark(const Parser *p) {
  return p->op->operands.count;
}

Operands op_operands_since(const Parser *p, uint32_t mark) {
  return (Operands){mark, p->op->operands.count - mark};
}

Operands op_operands(Parser *p, Group group) {
  uint32_t mark = op_operand_mark(p);
  for (bool more = at(p, TOKEN_VALUE); more; more = take_token(p, ','))
    op_operand(p, group);
  return op_operands_since(p, mark);
}

Operands op_operands_in(Parser *p, Group group, unsigned open, unsigned close) {
  uint32_t mark = op_operand_mark(p);
  for (bool more = list_open(p, open, close); more; more = list_next(p, close))
    op_operand(p, group);
  return op_operands_since(p, mark);
}

Operands op_typed_operands(Parser *p, Group group) {
  Operands operands = op_operands(p, group);
  if (operands.count && expect_token(p, ':'))
    op_set_types(p, operands, parse_types(p));
  return operands;
}

void op_put_last(Parser *p, Operands operands, const bool *marks) {
  DraftOperand *all = p->op->operands.items;
  VEC(DraftOperand) last = {0};
  uint32_t next = operands.first;
  for (uint32_t i = 0; i < operands.count; i++) {
    if (marks[i])
      scratch_push(p, &last, all[operands.first + i]);
    else
      all[next++] = all[operands.first + i];
  }
  VEC_EACH (operand, &last)
    all[next++] = *operand;
}

uint32_t op_group_size(const Parser *p, Group group) {
  uint32_t size = 0;
  VEC_EACH (operand, &p->op->operands)
    size += operand->group == group;
  return size;
}

void op_set_type(Parser *p, Operands operands, const Term *type) {
  for (uint32_t i = 0; i < operands.count; i++)
    p->op->operands.items[operands.first + i].type = type;
}

void fail_type_count(Parser *p, Span span, uint32_t operands, uint32_t types) {
  fail_at(p, span, "%u type%s given for %u operand%s", types, types == 1 ? " is" : "s are",
          operands, operands == 1 ? "" : "s");
}

void op_set_types(Parser *p, Operands operands, const Term *types) {
  if (!types)
    return;
  if (types->child_count != operands.count) {
    const DraftOperand *all = p->op->operands.items;
    Span span = operands.count ? (Span){all[operands.first].span.start,
                                        all[operands.first + operands.count - 1].span.end}
                               : p->op->name;
    fail_type_count(p, span, operands.count, types->child_count);
    return;
  }
  for (uint32_t i = 0; i < operands.count; i++)
    p->op->operands.items[operands.first + i].type = types->children[i];
}

const Term *op_types_of(Parser *p, Operands operands) {
  uint32_t base = p->terms.count;
  for (uint32_t i = 0; i < operands.count; i++)
    push_term(p, p->op->operands.items[operands.first + i].type);
  return pop_node(p, TERM_LIST, base);
}

void op_set_results(Parser *p, Group group, const Term *types) {
  if (!types)
    give_up(p, "the types of its results are not known");
  *draft_types(p->op->result_types, group) = (DraftTypes){.list = types, .span = p->op->name};
}

void op_set_result(Parser *p, Group group, const Term *type) {
  op_set_results(p, group, term_list(p->pool, &type, 1));
}

void op_imply_result(Parser *p, const Term *type) {
  op_set_result(p, 0, type);
  p->op->implies_results = true;
}

const Term *op_stated_type(Parser *p, const char *group) {
  Part part;
  if (!op_info_part(p->op->info, str_of(group), &part) || part.kind > PART_RESULT)
    return NULL;
  DraftTypes *slots = part.kind == PART_RESULT ? p->op->result_types : p->op->operand_types;
  const Term *list = slots[part.index].list;
  return term_child(list ? list : draft_types(slots, ALL_GROUPS)->list, 0);
}

uint32_t op_named_results(const Parser *p) {
  uint32_t count = 0;
  VEC_EACH (result, &p->op->results)
    count += result->count;
  return count;
}

void draft_attribute(Parser *p, Str name, const Term *value) {
  if (!p->failed)
    scratch_push(p, &p->op->entries, mlir_make_entry(p->pool, name, value));
}

const Term *draft_entry(const Parser *p, Str name) {
  VEC_EACH (entry, &p->op->entries)
    if (*entry && str_equal((*entry)->text, name))
      return *entry;
  return NULL;
}

void op_set_attribute(Parser *p, const char *name, const Term *value) {
  draft_attribute(p, str_of(name), value);
}

void op_set_unit(Parser *p, const char *name) {
  op_set_attribute(p, name, mlir_leaf(p->pool, MLIR_UNIT, STR("")));
}

const Term *op_attribute(const Parser *p, const char *name) {
  return term_child(draft_entry(p, str_of(name)), 0);
}

bool op_has_attribute(const Parser *p, const char *name) {
  return draft_entry(p, str_of(name));
}

static bool read_named_attribute(Parser *p, const char *name, bool required) {
  int index = op_info_find(p->op->info, PART_ATTRIBUTE, str_of(name));
  if (index < 0)
    give_up(p, "it declares no attribute `%s`", name);
  return index >= 0 && read_declared_attribute(p, &p->op->info->attributes[index], required);
}

void op_declared_attribute(Parser *p, const char *name) {
  read_named_attribute(p, name, true);
}

static void read_dictionary(Parser *p) {
  OpDraft *draft = p->op;
  p->value_spans.count = 0;
  const Term *dictionary = parse_dictionary(p);
  for (uint32_t i = 0; dictionary && i < dictionary->child_count; i++) {
    const Term *entry = dictionary->children[i];
    const Term *value = term_child(entry, 0);
    scratch_push(p, &draft->entries, entry);
    if (term_is(value, MLIR_STRING) && str_is(entry->text, "sym_name") && !draft->symbol.name &&
        i < p->value_spans.count)
      draft->symbol =
          (DraftName){.name = mlir_symbol_name(value->text), .span = p->value_spans.items[i]};
  }
}

void op_attr_dict(Parser *p) {
  if (at_dictionary(p))
    read_dictionary(p);
}

void op_attr_dict_with_keyword(Parser *p) {
  if (take_word(p, "attributes"))
    read_dictionary(p);
}

void op_prop_dict(Parser *p) {
  if (!take_token(p, '<'))
    return;
  if (at(p, TOKEN_HASH) || (!p->op->info && !at_dictionary(p))) {
    parse_attribute(p);
    op_mark_inexact(p, "its properties are no dictionary");
  } else {
    read_dictionary(p);
  }
  expect_token(p, '>');
}

void draft_symbol(Parser *p) {
  Str name = token_content(p);
  p->op->symbol = (DraftName){.name = mlir_symbol_name(name), .span = token_span(p)};
  op_set_attribute(p, "sym_name", mlir_leaf(p->pool, MLIR_STRING, name));
  skip_token(p);
}

void op_symbol_name(Parser *p) {
  if (at(p, TOKEN_SYMBOL))
    draft_symbol(p);
  else
    fail_expected(p, "a symbol name");
}

void op_visibility(Parser *p) {
  Str word = token_text(p);
  if (take_word(p, "private") || take_word(p, "public") || take_word(p, "nested"))
    op_set_attribute(p, "sym_visibility", mlir_leaf(p->pool, MLIR_STRING, word));
}

uint32_t op_argument(Parser *p, const Term *type) {
  OpDraft *draft = p->op;
  uint32_t number = draft->arguments.count;
  if (at(p, TOKEN_VALUE))
    scratch_push(p, &draft->arguments,
                 (DraftName){.name = token_name(p), .type = type, .span = token_span(p)});
  expect_token(p, TOKEN_VALUE);
  parse_trailing_location(p);
  return number;
}

void op_set_argument_type(Parser *p, uint32_t argument, const Term *type) {
  if (argument < p->op->arguments.count)
    p->op->arguments.items[argument].type = type;
}

uint32_t op_argument_mark(const Parser *p) {
  return p->op->arguments.count;
}

void op_share_arguments(Parser *p) {
  enum { MOST_SHARED = 64 };
  p->op->shared_arguments = p->op->arguments.count;
  if (p->op->shared_arguments > MOST_SHARED)
    give_up(p, "its regions share too many arguments");
}

void op_lend_names(Parser *p, Operands operands) {
  for (uint32_t i = 0; i < operands.count; i++) {
    const DraftOperand *operand = &p->op->operands.items[operands.first + i];
    scratch_push(p, &p->op->arguments,
                 (DraftName){.name = operand->name,
                             .type = operand->type,
                             .span = operand->span,
                             .flags = DEF_TENTATIVE});
  }
}

void op_drop_arguments(Parser *p, uint32_t mark) {
  p->op->arguments.count = mark;
}

const Term *op_typed_argument(Parser *p, const Term **attributes) {
  uint32_t argument = op_argument(p, NULL);
  expect_token(p, ':');
  const Term *type = parse_type(p);
  if (attributes)
    *attributes = at_dictionary(p) ? parse_dictionary(p) : NULL;
  parse_trailing_location(p);
  op_set_argument_type(p, argument, type);
  if (!p->failed)
    p->op->arguments.items[argument].flags = DEF_TYPE_WRITTEN;
  return type;
}

Operands op_assignments(Parser *p, Group group, uint32_t *first_argument) {
  uint32_t mark = op_operand_mark(p);
  *first_argument = p->op->arguments.count;
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')')) {
    op_argument(p, NULL);
    expect_token(p, '=');
    op_operand(p, group);
  }
  return op_operands_since(p, mark);
}

void op_set_assignment_types(Parser *p, Operands operands, uint32_t first_argument,
                             const Term *types) {
  op_set_types(p, operands, types);
  for (uint32_t i = 0; i < operands.count; i++)
    op_set_argument_type(p, first_argument + i, term_child(types, i));
}

bool at_region(const Parser *p) {
  return at(p, TOKEN_REGION) || (at(p, '{') && at_dictionary(p));
}

// A region that the grammar took for a dictionary, such as `{ llvm.unreachable }`. It is lowered as
// one statement. That reads its text again, so one that holds another is left out.
static Span read_inline_region(Parser *p) {
  if (lexer_peek(&p->lexer).kind == TOKEN_ELLIPSIS && in_log(p))
    give_up(p, "the printer was told to leave regions out");
  uint32_t start = token_span(p).end;
  uint32_t depth = 0;
  uint32_t deepest = 0;
  do {
    depth += at(p, '{') - at(p, '}');
    deepest = at(p, TOKEN_REGION) ? UINT32_MAX : depth > deepest ? depth : deepest;
    if (at(p, TOKEN_END))
      expect_token(p, '}');
    skip_token(p);
  } while (depth && !p->failed);
  enum { DEEPEST_INLINE = 4 };
  if (deepest > DEEPEST_INLINE)
    give_up(p, "a region on one line is nested too deeply");
  return (Span){start, p->failed ? start : p->lexer.previous.start};
}

void op_region_body(Parser *p, Group region) {
  OpDraft *draft = p->op;
  DraftRegion body = {.first_argument =
                          draft->regions.count ? vec_last(&draft->regions).argument_end : 0,
                      .argument_end = draft->arguments.count,
                      .group = region};
  if (at(p, TOKEN_REGION)) {
    body.inner = p->lexer.next_body[-1].inner;
    body.empty = p->lexer.next_body[-1].empty && p->lexer.next_body[-1].closed;
    skip_token(p);
  } else if (at_region(p)) {
    body.inner = read_inline_region(p);
  } else {
    fail_expected(p, "a region");
  }
  if (!p->failed)
    scratch_push(p, &draft->regions, body);
}

void op_successor(Parser *p) {
  if (at(p, TOKEN_BLOCK))
    scratch_push(
        p, &p->op->successors,
        (DraftName){.name = token_name(p), .span = token_span(p), .flags = REF_OPAQUE_EDGE});
  expect_token(p, TOKEN_BLOCK);
}

void op_pass_to_successor(Parser *p, Operands operands) {
  OpDraft *draft = p->op;
  if (!draft->successors.count)
    return;
  vec_last(&draft->successors).flags = 0;
  for (uint32_t i = 0; i < operands.count; i++)
    draft->operands.items[operands.first + i].successor = draft->successors.count;
}

Operands op_successor_with_operands(Parser *p, Group group) {
  Operands operands = {op_operand_mark(p), 0};
  op_successor(p);
  if (take_token(p, '(')) {
    operands = op_typed_operands(p, group);
    expect_token(p, ')');
  }
  op_pass_to_successor(p, operands);
  return operands;
}

void read_generic(Parser *p) {
  op_operands_in(p, ALL_GROUPS, '(', ')');
  if (at(p, '['))
    for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'))
      op_successor(p);
  op_prop_dict(p);
  if (take_token(p, '('))
    for (bool more = true; more; more = list_next(p, ')'))
      op_region_body(p, ALL_GROUPS);
  op_attr_dict(p);
  expect_token(p, ':');
  uint32_t start = token_span(p).start;
  const Term *type = parse_function_type(p);
  if (!type)
    give_up(p, "it has no function type");
  *draft_types(p->op->operand_types, ALL_GROUPS) =
      (DraftTypes){.list = mlir_inputs(type), .span = span_since(p, start)};
  *draft_types(p->op->result_types, ALL_GROUPS) =
      (DraftTypes){.list = mlir_outputs(type), .span = span_since(p, start)};
}
