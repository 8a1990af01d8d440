// The interpreter of declarative assembly formats.

#include "languages/mlir/parse/format.h"

static void read_literal(Parser *p, Str literal) {
  if (at_literal(p, literal))
    skip_token(p);
  else if (at(p, TOKEN_REGION) && str_is(literal, "{"))
    give_up(p, "the braces of its format look like a region");
  else if (!p->failed)
    fail_expected(p, arena_format(p->scratch, "`%.*s`", STR_ARG(literal)));
}

static const ValueInfo *value_of(const Parser *p, const FormatElement *element) {
  return element->kind == FORMAT_VARIABLE ? op_info_value(p->op->info, element->part) : NULL;
}

DraftTypes *format_types_of(Parser *p, const FormatElement *values) {
  bool of_results = values->kind == FORMAT_RESULTS || format_is_part(values, PART_RESULT);
  if (!of_results && values->kind != FORMAT_OPERANDS && !format_is_part(values, PART_OPERAND))
    give_up(p, "its format has `type(…)` of no operand or result");
  return draft_types(of_results ? p->op->result_types : p->op->operand_types,
                     value_of(p, values) ? values->part.index : ALL_GROUPS);
}

static void read_nested_operands(Parser *p, const ValueInfo *value, Group group) {
  VEC(int64_t) sizes = {0};
  for (bool more = at(p, '('); more; more = take_token(p, ','))
    scratch_push(p, &sizes, op_operands_in(p, group, '(', ')').count);
  draft_attribute(p, value->sizes, mlir_dense_array(p->pool, 32, sizes.items, sizes.count));
}

static void read_operand_group(Parser *p, Group group) {
  const ValueInfo *value = &p->op->info->operands[group];
  if (value->arity == ARITY_VARIADIC)
    op_operands(p, group);
  else if (value->arity == ARITY_VARIADIC_OF_VARIADIC)
    read_nested_operands(p, value, group);
  else if (value->arity == ARITY_ONE || at(p, TOKEN_VALUE))
    op_operand(p, group);
}

static void read_regions(Parser *p, Group group) {
  for (bool more = at_region(p); more; more = take_token(p, ','))
    op_region_body(p, group);
}

static void read_successors(Parser *p) {
  for (bool more = at(p, TOKEN_BLOCK); more; more = take_token(p, ','))
    op_successor(p);
}

static void read_variable(Parser *p, Part part) {
  const OpInfo *info = p->op->info;
  if (part.kind == PART_OPERAND)
    read_operand_group(p, part.index);
  else if (part.kind == PART_ATTRIBUTE)
    read_declared_attribute(p, &info->attributes[part.index],
                            !info->attributes[part.index].optional);
  else if (part.kind == PART_REGION && info->regions[part.index].variadic)
    read_regions(p, part.index);
  else if (part.kind == PART_REGION)
    op_region_body(p, part.index);
  else if (part.kind == PART_SUCCESSOR && info->successors[part.index].variadic)
    read_successors(p);
  else if (part.kind == PART_SUCCESSOR)
    op_successor(p);
  else
    give_up(p, "its format reads a result as a value");
}

static void push_nested_types(Parser *p) {
  for (bool more = at(p, '('); more; more = take_token(p, ','))
    for (bool inner = list_open(p, '(', ')'); inner; inner = list_next(p, ')'))
      push_term(p, parse_type(p));
}

// Only the type's class knows what `i8` or `array<2 x i8>` stands for here.
static void skip_stripped_type(Parser *p) {
  take_token(p, TOKEN_WORD);
  if (at(p, '<'))
    skip_brackets(p);
}

static void read_types(Parser *p, const FormatElement *element) {
  const FormatElement *values = element->children;
  const ValueInfo *value = value_of(p, values);
  Arity arity = value ? value->arity : ARITY_VARIADIC;
  Str mnemonic = value ? value->mnemonic : STR("");
  uint32_t base = p->terms.count;
  uint32_t start = token_span(p).start;
  bool is_stripped = arity == ARITY_ONE && value->stripped && !element->qualified;
  if (p->op->repeat_depth) {
    add_format_type(p, values, parse_type(p));
    return;
  }
  if (is_stripped && (at(p, TOKEN_WORD) || at(p, '<'))) {
    skip_stripped_type(p);
    push_term(p, NULL);
  } else if (arity == ARITY_VARIADIC_OF_VARIADIC) {
    push_nested_types(p);
  } else if (arity == ARITY_ONE || at_type(p) || arity == ARITY_VARIADIC) {
    do
      push_term(p, parse_stripped_type(p, mnemonic));
    while (arity == ARITY_VARIADIC && take_token(p, ','));
  }
  Span span = p->terms.count > base ? span_since(p, start) : p->lexer.previous;
  *format_types_of(p, values) = (DraftTypes){.list = pop_node(p, TERM_LIST, base), .span = span};
}

static void read_functional_type(Parser *p, const FormatElement *element) {
  uint32_t start = token_span(p).start;
  const Term *type = parse_function_type(p);
  if (!type)
    give_up(p, "it has no function type");
  *format_types_of(p, &element->children[0]) =
      (DraftTypes){.list = mlir_inputs(type), .span = span_since(p, start)};
  *format_types_of(p, &element->children[1]) =
      (DraftTypes){.list = mlir_outputs(type), .span = span_since(p, start)};
}

static void read_directive(Parser *p, const FormatElement *element) {
  if (element->directive)
    element->directive->read(p, element);
  else if (element->expansion)
    format_read(p, element->expansion);
  else
    read_unknown_directive(p, element);
}

static const AttrInfo *attribute_of(const Parser *p, const FormatElement *element) {
  return format_is_part(element, PART_ATTRIBUTE) ? &p->op->info->attributes[element->part.index]
                                                 : NULL;
}

// The rest of a group or clause that is there. A unit attribute is what its presence stands for.
static void read_rest(Parser *p, const FormatElement *sequence, bool is_clause) {
  for (uint32_t i = 1; i < sequence->child_count && !p->failed; i++) {
    const FormatElement *element = &sequence->children[i];
    const AttrInfo *attribute = attribute_of(p, element);
    bool stands_for_presence = element->anchor || (is_clause && sequence->child_count == 2);
    if (attribute && attribute->syntax == ATTR_SYNTAX_UNIT && stands_for_presence)
      draft_attribute(p, attribute->name, mlir_leaf(p->pool, MLIR_UNIT, STR("")));
    else if (attribute)
      read_declared_attribute(p, attribute, stands_for_presence || !attribute->optional);
    else
      format_read(p, element);
  }
}

// `{%a, %b}` is told from a dictionary or a region by the value.
static bool is_braced_operands(const FormatElement *branch) {
  const FormatElement *first = branch->children;
  return first->kind == FORMAT_LITERAL && str_is(first->text, "{") && branch->child_count > 1 &&
         format_is_part(first + 1, PART_OPERAND);
}

// Reads the first element of an optional group if it is there.
static bool read_opening(Parser *p, const FormatElement *branch) {
  const FormatElement *first = branch->children;
  uint32_t start = token_span(p).start;
  if (is_braced_operands(branch)) {
    if (lexer_peek(&p->lexer).kind == TOKEN_VALUE)
      take_token(p, '{');
  } else if (first->kind == FORMAT_LITERAL) {
    if (at_literal(p, first->text) || (at(p, TOKEN_REGION) && str_is(first->text, "{")))
      read_literal(p, first->text);
  } else if (attribute_of(p, first)) {
    read_declared_attribute(p, attribute_of(p, first), false);
  } else if (format_start(p, first) != DOES_NOT_START) {
    format_read(p, first);
  }
  return token_span(p).start != start;
}

static void read_optional(Parser *p, const FormatElement *group) {
  const FormatElement *present = &group->children[0];
  if (!present->child_count)
    return;
  if (read_opening(p, present)) {
    read_rest(p, present, false);
  } else if (group->child_count > 1) {
    EACH (element, group->children[1].children, group->children[1].child_count) {
      const AttrInfo *attribute = attribute_of(p, element);
      if (attribute && attribute->syntax == ATTR_SYNTAX_UNIT && element->anchor)
        draft_attribute(p, attribute->name, mlir_leaf(p->pool, MLIR_UNIT, STR("")));
      else
        format_read(p, element);
    }
  }
}

static void read_clauses(Parser *p, const FormatElement *list) {
  uint64_t seen = 0;
  for (uint32_t i = 0; i < list->child_count;) {
    const FormatElement *clause = &list->children[i];
    if (!clause->child_count || !at_literal(p, clause->children->text)) {
      i++;
      continue;
    }
    uint64_t bit = i < 64 ? (uint64_t)1 << i : 0;
    if (seen & bit)
      fail_at(p, token_span(p), "`%s` may be given only once", show_text(p, token_span(p)));
    seen |= bit;
    skip_token(p);
    read_rest(p, clause, true);
    i = 0;
  }
}

void format_read(Parser *p, const FormatElement *argument) {
  switch (argument->kind) {
  case FORMAT_LITERAL:
    read_literal(p, argument->text);
    break;
  case FORMAT_VARIABLE:
    read_variable(p, argument->part);
    break;
  case FORMAT_ATTR_DICT:
    op_attr_dict(p);
    break;
  case FORMAT_ATTR_DICT_WITH_KEYWORD:
    op_attr_dict_with_keyword(p);
    break;
  case FORMAT_PROP_DICT:
    op_prop_dict(p);
    break;
  case FORMAT_OPERANDS:
    op_operands(p, ALL_GROUPS);
    break;
  case FORMAT_REGIONS:
    read_regions(p, ALL_GROUPS);
    break;
  case FORMAT_SUCCESSORS:
    read_successors(p);
    break;
  case FORMAT_TYPE:
    read_types(p, argument);
    break;
  case FORMAT_FUNCTIONAL_TYPE:
    read_functional_type(p, argument);
    break;
  case FORMAT_OPTIONAL:
    read_optional(p, argument);
    break;
  case FORMAT_OILIST:
    read_clauses(p, argument);
    break;
  case FORMAT_CUSTOM:
    read_directive(p, argument);
    break;
  case FORMAT_REPEAT:
  case FORMAT_SAME_TYPE:
  case FORMAT_SAME_TYPES:
  case FORMAT_TIED:
    read_macro_element(p, argument);
    break;
  case FORMAT_SEQUENCE:
    for (uint32_t i = 0; i < argument->child_count && !p->failed; i++)
      format_read(p, &argument->children[i]);
    break;
  default:
    give_up(p, "its format has an element that only a directive can take");
  }
}

void read_format(Parser *p) {
  format_read(p, p->op->info->format);
}

Group format_group(Parser *p, const FormatElement *argument) {
  if (format_is_part(argument, PART_OPERAND) || format_is_part(argument, PART_REGION))
    return argument->part.index;
  give_up(p, "a directive has an argument of another kind than its reader takes");
  return ALL_GROUPS;
}

void format_set_types(Parser *p, const FormatElement *argument, const Term *types) {
  if (argument->kind == FORMAT_TYPE && types)
    *format_types_of(p, argument->children) =
        (DraftTypes){.list = types, .span = p->lexer.previous};
  else
    give_up(p, "a directive has an argument of another kind than its reader takes");
}

void format_set_type(Parser *p, const FormatElement *argument, const Term *type) {
  format_set_types(p, argument, term_list(p->pool, &type, 1));
}

void format_set_attribute(Parser *p, const FormatElement *argument, const Term *value) {
  if (attribute_of(p, argument))
    draft_attribute(p, attribute_of(p, argument)->name, value);
  else
    give_up(p, "a directive has an argument of another kind than its reader takes");
}

const Term *format_referenced(Parser *p, const FormatElement *argument) {
  const FormatElement *target = argument->kind == FORMAT_REF ? argument->children : argument;
  if (target->kind == FORMAT_TYPE)
    return format_types_of(p, target->children)->list;
  if (attribute_of(p, target))
    return term_child(draft_entry(p, attribute_of(p, target)->name), 0);
  give_up(p, "a directive has an argument of another kind than its reader takes");
  return NULL;
}
