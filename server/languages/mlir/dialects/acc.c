// The `acc` dialect, for OpenACC.
#include "ir/walk.h"
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

typedef VEC(const Term *) Attributes;

static void set_array(Parser *p, const FormatElement *argument, const Attributes *elements) {
  if (elements->count)
    format_set_attribute(p, argument,
                         mlir_node(p->pool, MLIR_ARRAY, elements->items, elements->count));
}

static const Term *any_device(Parser *p) {
  return enum_attribute(p->pool, STR("acc.device_type"), STR("none"));
}

// `[#acc.device_type<…>]` behind a value, or nothing.
static void read_device(Parser *p, Attributes *devices) {
  bool is_stated = take_token(p, '[');
  scratch_push(p, devices, is_stated ? parse_attribute(p) : any_device(p));
  if (is_stated)
    expect_token(p, ']');
}

// The start of a clause that may be just its keyword, or list the devices for which it is. These go
// to `bare`. Returns whether values and a `)` follow.
static bool open_clause(Parser *p, const FormatElement *bare) {
  if (!take_token(p, '(')) {
    const Term *device = any_device(p);
    format_set_attribute(p, bare, mlir_node(p->pool, MLIR_ARRAY, &device, 1));
    return false;
  }
  if (!at(p, '['))
    return true;
  format_set_attribute(p, bare, parse_attribute(p));
  return list_next(p, ')');
}

// `$values, type(…), $devices`, written as `%a : i32 [device], …`.
static void read_values(Parser *p, const FormatElement *directive) {
  Attributes devices = {0};
  do {
    read_typed_operand(p, format_group(p, &directive->children[0]));
    read_device(p, &devices);
  } while (take_token(p, ','));
  set_array(p, &directive->children[2], &devices);
}

// The same, and then `$bare`.
static void read_values_or_keyword(Parser *p, const FormatElement *directive) {
  if (!open_clause(p, &directive->children[3]))
    return;
  read_values(p, directive);
  expect_token(p, ')');
}

// `{%a : i32, %b : i32} [device], …`
typedef struct {
  Group group;
  // Reads what stands before a value, and adds to `labels`. May be NULL.
  void (*read_label)(Parser *p, bool is_first, Attributes *labels);
  Attributes labels;
} Segments;

// Between labelled values, MLIR does not insist on the comma.
static bool next_in_segment(Parser *p, const Segments *segments) {
  return (segments->read_label && at(p, TOKEN_WORD)) || list_next(p, '}');
}

static void read_segments(Parser *p, Segments *segments, const FormatElement *devices_argument,
                          const FormatElement *sizes_argument) {
  Attributes devices = {0};
  VEC(int64_t) sizes = {0};
  do {
    uint32_t mark = op_operand_mark(p);
    for (bool more = open_braces(p); more; more = next_in_segment(p, segments)) {
      if (segments->read_label)
        segments->read_label(p, op_operand_mark(p) == mark, &segments->labels);
      read_typed_operand(p, segments->group);
    }
    scratch_push(p, &sizes, op_operands_since(p, mark).count);
    read_device(p, &devices);
  } while (take_token(p, ','));
  set_array(p, devices_argument, &devices);
  format_set_attribute(p, sizes_argument, mlir_dense_array(p->pool, 32, sizes.items, sizes.count));
}

// `$values, type(…), $devices, $sizes`
static void read_plain_segments(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  read_segments(p, &(Segments){.group = format_group(p, &arguments[0])}, &arguments[2],
                &arguments[3]);
}

static void read_wait_label(Parser *p, bool is_first, Attributes *labels) {
  if (is_first)
    scratch_push(p, labels, bool_attribute(p, take_word(p, "devnum") && expect_token(p, ':')));
}

// `$values, type(…), $devices, $sizes, $has_device_number, $bare`
static void read_wait(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  if (!open_clause(p, &arguments[5]))
    return;
  Segments segments = {.group = format_group(p, &arguments[0]), .read_label = read_wait_label};
  if (at(p, TOKEN_VALUE) && op_info(p)->hooks.quirks & QUIRK_LATER_SYNTAX)
    op_typed_operands(p, segments.group);
  else
    read_segments(p, &segments, &arguments[2], &arguments[3]);
  set_array(p, &arguments[4], &segments.labels);
  expect_token(p, ')');
}

static void read_gang_label(Parser *p, bool is_first, Attributes *labels) {
  (void)is_first;
  const char *kind = take_word(p, "num")      ? "Num"
                     : take_word(p, "dim")    ? "Dim"
                     : take_word(p, "static") ? "Static"
                                              : NULL;
  if (kind)
    scratch_push(p, labels, enum_attribute(p->pool, STR("acc.gang_arg_type"), str_of(kind)));
  else
    fail_expected(p, "`num`, `dim` or `static`");
  expect_token(p, '=');
}

// `$values, type(…), $kinds, $devices, $sizes, $bare`
static void read_gang(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  if (!open_clause(p, &arguments[5]))
    return;
  Segments segments = {.group = format_group(p, &arguments[0]), .read_label = read_gang_label};
  read_segments(p, &segments, &arguments[3], &arguments[4]);
  set_array(p, &arguments[2], &segments.labels);
  expect_token(p, ')');
}

// `$values, type(…), $bare`, written as `(%a, %b : i32, i32)` or not at all.
static void read_list_or_keyword(Parser *p, const FormatElement *directive) {
  if (at(p, '('))
    read_typed_operands_in_parentheses(p, format_group(p, &directive->children[0]));
  else
    format_set_attribute(p, &directive->children[2], mlir_leaf(p->pool, MLIR_UNIT, STR("")));
}

static Operands open_variable(Parser *p, const char *pointer, const char *plain, Group group) {
  if (!take_word(p, pointer) && !take_word(p, plain))
    fail_expected(p, arena_format(p->scratch, "`%s` or `%s`", pointer, plain));
  expect_token(p, '(');
  return op_operand(p, group);
}

// `varPtr(%a`, which the next directive closes.
static void read_variable(Parser *p, const FormatElement *directive) {
  open_variable(p, "varPtr", "var", format_group(p, &directive->children[0]));
}

// `type($variable), $pointee`, written as `type) varType(type)`.
static void read_variable_type(Parser *p, const FormatElement *directive) {
  format_set_type(p, &directive->children[0], parse_type(p));
  expect_token(p, ')');
  const Term *pointee = NULL;
  if (take_word(p, "varType")) {
    expect_token(p, '(');
    pointee = parse_type(p);
    expect_token(p, ')');
  }
  format_set_attribute(p, &directive->children[1], pointee);
}

static void read_device_variable(Parser *p, const FormatElement *directive) {
  Operands variable =
      open_variable(p, "accPtr", "accVar", format_group(p, &directive->children[0]));
  op_set_type(p, variable, read_colon_type(p));
  expect_token(p, ')');
}

static void read_recipe(Parser *p, const FormatElement *directive) {
  format_read(p, &directive->children[0]);
}

static void read_combined(Parser *p, const FormatElement *directive) {
  if (!at_one_of(p, "kernels parallel serial"))
    fail_expected(p, "`kernels`, `parallel` or `serial`");
  format_set_attribute(p, &directive->children[0], read_bare_case(p, NULL));
}

static void read_loop_bounds(Parser *p, const FormatElement *bounds, uint32_t loops) {
  uint32_t start = token_span(p).start;
  Operands values = read_typed_operands_in_parentheses(p, format_group(p, bounds));
  expect_amount(p, start, values.count, loops, "value");
}

// `$region`, and then the lower bounds, the upper bounds and the steps, each with their types.
static void read_loop_control(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  if (take_word(p, "control")) {
    uint32_t loops = read_typed_arguments(p);
    expect_token(p, '=');
    read_loop_bounds(p, &arguments[1], loops);
    expect_word(p, "to");
    read_loop_bounds(p, &arguments[3], loops);
    expect_word(p, "step");
    read_loop_bounds(p, &arguments[5], loops);
  }
  format_read(p, &arguments[0]);
}

// `$symbols, $strings, $symbol_devices, $string_devices`
static void read_bound_names(Parser *p, const FormatElement *directive) {
  Attributes names[2] = {0};
  Attributes devices[2] = {0};
  do {
    bool is_string = !at(p, TOKEN_SYMBOL);
    scratch_push(p, &names[is_string], is_string ? read_string(p) : parse_symbol(p));
    read_device(p, &devices[is_string]);
  } while (take_token(p, ','));
  for (int i = 0; i < 2; i++) {
    set_array(p, &directive->children[i], &names[i]);
    set_array(p, &directive->children[2 + i], &devices[i]);
  }
}

// `$bare, $dimensions, $devices`, written as `(dim: 1 : i64 [device], …)`.
static void read_routine_gang(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  Attributes dimensions = {0};
  Attributes devices = {0};
  for (bool more = open_clause(p, &arguments[0]); more; more = list_next(p, ')')) {
    expect_word(p, "dim");
    expect_token(p, ':');
    scratch_push(p, &dimensions, parse_attribute(p));
    read_device(p, &devices);
  }
  set_array(p, &arguments[1], &dimensions);
  set_array(p, &arguments[2], &devices);
}

static void read_devices(Parser *p, const FormatElement *directive) {
  if (open_clause(p, &directive->children[0]))
    expect_token(p, ')');
}

// The region that initializes a variable receives it first.
static void check_recipe(OpCheck *check) {
  const Op *op = check->op;
  const Op *first = op->region_count ? block_first(op->regions, 0) : NULL;
  if (!first || first->flags & OP_BROKEN)
    return;
  Types arguments = types_of_arguments(check, op->regions);
  const Term *type = attribute_named(check, "type");
  if (!arguments.count || (mlir_is_type(type) && term_differs(arguments.items[0], type)))
    op_check_report(check, DIAG_ENTRY_ARGUMENTS, op->name,
                    "the first argument of the `init` region must have the recipe's type");
}

// Later releases may know more devices, so only a misspelt one is reported.
static void check_device(OpCheck *check, const Term *attribute) {
  const Term *device =
      term_is(attribute, MLIR_DIALECT_ATTRIBUTE) && str_is(attribute->text, "acc.device_type")
          ? term_child(attribute, 0)
          : NULL;
  Str meant = device ? misspelt_word(device->text, "none star default host multicore nvidia radeon")
                     : STR("");
  if (meant.size)
    op_check_report(check, DIAG_ATTRIBUTE, check->op->name,
                    "there is no device `%.*s`; did you mean `%.*s`?", STR_ARG(device->text),
                    STR_ARG(meant));
}

static void check_devices(OpCheck *check) {
  const Term *attributes = mlir_attributes(check->op);
  if (!attributes)
    return;
  EACH (entry, attributes->children, attributes->child_count) {
    const Term *list = resolved(check, term_child(*entry, 0));
    if (term_is(list, MLIR_ARRAY))
      EACH (element, list->children, list->child_count)
        check_device(check, *element);
  }
}

static void check_loop(OpCheck *check) {
  const Op *op = check->op;
  check_devices(check);
  if (!attribute_named(check, "auto_") && !attribute_named(check, "independent") &&
      !attribute_named(check, "seq") && term_is_certain(mlir_attributes(op)))
    op_check_report(check, DIAG_ATTRIBUTE, op->name,
                    "acc.loop needs one of the attributes `auto_`, `independent` and `seq`");
}

static const OpHooks OPS[] = {
    {"acc.*", .check = check_devices},
    {"acc.loop", .check = check_loop},
    {"acc.private.recipe acc.firstprivate.recipe acc.reduction.recipe", .check = check_recipe},
    {"acc.kernel_environment", .quirks = QUIRK_LATER_SYNTAX},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"AccVar", 2, read_device_variable},
    {"BindName", 4, read_bound_names},
    {"CombinedConstructsLoop", 1, read_combined},
    {"DeviceTypeArrayAttr", 1, read_devices},
    {"DeviceTypeOperands", 3, read_values},
    {"DeviceTypeOperandsWithKeywordOnly", 4, read_values_or_keyword},
    {"DeviceTypeOperandsWithSegment", 4, read_plain_segments},
    {"GangClause", 6, read_gang},
    {"LoopControl", 7, read_loop_control},
    {"NumGangs", 4, read_plain_segments},
    {"OperandWithKeywordOnly", 3, read_list_or_keyword},
    {"OperandsWithKeywordOnly", 3, read_list_or_keyword},
    {"RecipeSym", 1, read_recipe},
    {"RoutineGangClause", 3, read_routine_gang},
    {"Var", 1, read_variable},
    {"VarPtrType", 2, read_variable_type},
    {"WaitClause", 6, read_wait},
    {0},
};

const DialectHooks ACC_HOOKS = {"acc", OPS, DIRECTIVES};
