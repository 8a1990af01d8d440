// The `spirv` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/common/spelled.h"
#include "languages/mlir/dialects/dialects.h"

static void read_module(Parser *p) {
  if (at(p, TOKEN_SYMBOL))
    op_symbol_name(p);
  read_case_of(p, "addressing_model");
  read_case_of(p, "memory_model");
  if (take_word(p, "requires"))
    op_set_attribute(p, "vce_triple", parse_attribute(p));
  op_attr_dict_with_keyword(p);
  op_region_body(p, 0);
}

static void read_function(Parser *p) {
  op_symbol_name(p);
  op_set_attribute(p, "function_type", op_signature(p, NULL));
  if (declared_attribute(p, STR("function_control")))
    read_case_of(p, "function_control");
  op_attr_dict_with_keyword(p);
  if (at_region(p))
    op_region_body(p, 0);
}

// `@function, @a, @b`
static void read_interface(Parser *p) {
  op_set_attribute(p, "fn", parse_symbol(p));
  uint32_t base = p->terms.count;
  while (take_token(p, ','))
    push_term(p, parse_symbol(p));
  op_set_attribute(p, "interface", pop_node(p, MLIR_ARRAY, base));
}

static void read_entry_point(Parser *p) {
  read_case_of(p, "execution_model");
  read_interface(p);
}

static void read_execution_mode(Parser *p) {
  op_set_attribute(p, "fn", parse_symbol(p));
  read_case_of(p, "execution_mode");
  uint32_t base = p->terms.count;
  while (take_token(p, ','))
    push_term(p, parse_attribute_of_type(p, mlir_integer_type(p->pool, 32, MLIR_SIGNLESS)));
  op_set_attribute(p, "values", pop_node(p, MLIR_ARRAY, base));
}

// `bind(0, 1)` or `built_in("name")`, attributes, and `: type`.
static const Term *read_variable_end(Parser *p) {
  const Term *i32 = mlir_integer_type(p->pool, 32, MLIR_SIGNLESS);
  if (take_word(p, "bind")) {
    expect_token(p, '(');
    op_set_attribute(p, "descriptor_set", parse_attribute_of_type(p, i32));
    expect_token(p, ',');
    op_set_attribute(p, "binding", parse_attribute_of_type(p, i32));
    expect_token(p, ')');
  }
  read_attribute_clause(p, "built_in", "built_in");
  op_attr_dict(p);
  return read_colon_type(p);
}

static void read_global_variable(Parser *p) {
  op_symbol_name(p);
  read_attribute_clause(p, "initializer", "initializer");
  op_set_attribute(p, "type", read_variable_end(p));
}

static void read_variable(Parser *p) {
  Operands initial =
      take_word(p, "init") ? read_operand_in_parentheses(p, "initializer") : (Operands){0};
  const Term *type = read_variable_end(p);
  if (initial.count)
    op_set_type(p, initial, first_parameter(p, type));
  op_set_result(p, 0, type);
  op_set_attribute(p, "storage_class", NULL);
}

static void read_constant(Parser *p) {
  const Term *value = parse_attribute(p);
  op_set_attribute(p, "value", value);
  op_set_result(p, 0, at(p, ':') ? read_colon_type(p) : type_of_attribute(p, value));
}

static void read_spec_constant(Parser *p) {
  op_symbol_name(p);
  read_attribute_clause(p, "spec_id", "spec_id");
  expect_token(p, '=');
  op_set_attribute(p, "default_value", parse_attribute(p));
}

static void read_spec_composite(Parser *p) {
  op_symbol_name(p);
  uint32_t base = p->terms.count;
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'))
    push_term(p, parse_symbol(p));
  const Term *parts = pop_node(p, MLIR_ARRAY, base);
  if (declared_attribute(p, STR("constituent")))
    op_set_attribute(p, "constituent", term_child(parts, 0));
  else
    op_set_attribute(p, "constituents", parts);
  op_set_attribute(p, "type", read_colon_type(p));
}

// `"Function" %pointer`
typedef struct {
  Str storage;
  Operands operand;
} Pointer;

static Pointer read_pointer(Parser *p, const char *group) {
  Str storage = token_content(p);
  expect_token(p, TOKEN_STRING);
  return (Pointer){storage, read_operand(p, group)};
}

// `: type`, which the pointers point to.
static const Term *read_pointee(Parser *p, const Pointer *pointers, uint32_t count) {
  expect_token(p, ':');
  uint32_t start = token_span(p).start;
  const Term *type = parse_type(p);
  if (p->failed)
    return NULL;
  Str spelling = lexer_text(&p->lexer, span_since(p, start));
  EACH (pointer, pointers, count)
    op_set_type(p, pointer->operand,
                spelled_type(p->pool, "!spirv.ptr<%.*s, %.*s>", STR_ARG(spelling),
                             STR_ARG(pointer->storage)));
  return type;
}

// `["Aligned", 4]`, or nothing.
static void read_memory_access(Parser *p, const char *access, const char *alignment) {
  if (!take_token(p, '['))
    return;
  read_case_of(p, access);
  if (take_token(p, ','))
    op_declared_attribute(p, alignment);
  expect_token(p, ']');
}

static void read_load(Parser *p) {
  Pointer pointer = read_pointer(p, "ptr");
  read_memory_access(p, "memory_access", "alignment");
  op_attr_dict(p);
  op_set_result(p, 0, read_pointee(p, &pointer, 1));
}

static void read_store(Parser *p) {
  Pointer pointer = read_pointer(p, "ptr");
  Operands value = read_next_operand(p, "value");
  read_memory_access(p, "memory_access", "alignment");
  op_attr_dict(p);
  op_set_type(p, value, read_pointee(p, &pointer, 1));
}

static void read_block_write(Parser *p) {
  read_pointer(p, "ptr");
  expect_token(p, ',');
  read_typed_operand(p, op_group(p, "value"));
}

static void read_copy(Parser *p) {
  Pointer pointers[2];
  pointers[0] = read_pointer(p, "target");
  expect_token(p, ',');
  pointers[1] = read_pointer(p, "source");
  read_memory_access(p, "memory_access", "alignment");
  if (take_token(p, ','))
    read_memory_access(p, "source_memory_access", "source_alignment");
  op_attr_dict(p);
  read_pointee(p, pointers, 2);
  op_attr_dict(p);
}

static void read_extract(Parser *p) {
  Operands composite = read_operand(p, "composite");
  op_declared_attribute(p, "indices");
  const Term *type = read_colon_type(p);
  op_set_type(p, composite, type);
  op_imply_result(p, spirv_member(p, type, op_attribute(p, "indices")));
}

static void read_insert(Parser *p) {
  Operands object = read_operand(p, "object");
  Operands composite = read_next_operand(p, "composite");
  op_declared_attribute(p, "indices");
  op_set_type(p, object, read_colon_type(p));
  expect_word(p, "into");
  const Term *type = parse_type(p);
  op_set_type(p, composite, type);
  op_set_result(p, 0, type);
}

// `%a, %b : type`, or `(%a, %b) : (types) -> type`.
static void read_uniform(Parser *p) {
  bool is_functional = at(p, '(');
  Operands operands =
      is_functional ? op_operands_in(p, ALL_GROUPS, '(', ')') : op_operands(p, ALL_GROUPS);
  op_attr_dict(p);
  if (is_functional) {
    read_operation_type(p, operands);
    return;
  }
  const Term *type = read_colon_type(p);
  op_set_type(p, operands, type);
  op_set_result(p, 0, type);
}

static void read_extended(Parser *p) {
  op_attr_dict(p);
  Operands operands = op_operands(p, ALL_GROUPS);
  const Term *pair = read_colon_type(p);
  const Term *first = i64_attribute(p, 0);
  op_set_type(p, operands, spirv_member(p, pair, mlir_node(p->pool, MLIR_ARRAY, &first, 1)));
  op_set_result(p, 0, pair);
}

static void read_conditional_branch(Parser *p) {
  read_operand(p, "condition");
  if (at(p, '[')) {
    uint32_t base = p->terms.count;
    for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'))
      push_term(p, parse_attribute_of_type(p, mlir_integer_type(p->pool, 32, MLIR_SIGNLESS)));
    op_set_attribute(p, "branch_weights", pop_node(p, MLIR_ARRAY, base));
  }
  expect_token(p, ',');
  op_successor_with_operands(p, op_group(p, "trueTargetOperands"));
  expect_token(p, ',');
  op_successor_with_operands(p, op_group(p, "falseTargetOperands"));
}

// `control(Flatten) -> types {…}`
static void read_construct(Parser *p, const char *control) {
  if (take_word(p, "control")) {
    expect_token(p, '(');
    read_case_of(p, control);
    expect_token(p, ')');
  }
  if (take_token(p, TOKEN_ARROW))
    op_set_results(p, ALL_GROUPS, parse_types(p));
  op_region_body(p, 0);
}

static void read_loop(Parser *p) {
  read_construct(p, "loop_control");
}

static void read_selection(Parser *p) {
  read_construct(p, "selection_control");
}

static void read_image_operands(Parser *p, const FormatElement *directive) {
  if (!take_token(p, '['))
    return;
  format_read_case(p, &directive->children[0]);
  expect_token(p, ']');
}

// The operands behind the pointer, and the result, are what it points to.
static void read_atomic(Parser *p) {
  const Term *type = first_parameter(p, read_stated(p, "pointer"));
  if (op_operand_mark(p))
    op_set_type(p, op_operands_since(p, 1), type);
  op_imply_result(p, type);
}

static void read_image(Parser *p) {
  op_imply_result(p, first_parameter(p, read_stated(p, "sampled_image")));
}

static const OpHooks OPS[] = {
    {"spirv.module", .read = read_module},
    {"spirv.func spirv.ARM.Graph", .read = read_function},
    {"spirv.EntryPoint", .read = read_entry_point},
    {"spirv.ARM.GraphEntryPoint", .read = read_interface},
    {"spirv.ExecutionMode", .read = read_execution_mode},
    {"spirv.GlobalVariable", .read = read_global_variable},
    {"spirv.Variable", .read = read_variable},
    {"spirv.Constant", .read = read_constant},
    {"spirv.SpecConstant", .read = read_spec_constant},
    {"spirv.SpecConstantComposite spirv.EXT.SpecConstantCompositeReplicate",
     .read = read_spec_composite},
    {"spirv.Load", .read = read_load},
    {"spirv.Store", .read = read_store},
    {"spirv.INTEL.SubgroupBlockWrite", .read = read_block_write},
    {"spirv.CopyMemory", .read = read_copy},
    {"spirv.CompositeExtract", .read = read_extract},
    {"spirv.CompositeInsert", .read = read_insert},
    {"spirv.GL.FClamp spirv.GL.SClamp spirv.GL.UClamp spirv.GL.Fma", .read = read_uniform},
    {"spirv.IAddCarry spirv.ISubBorrow spirv.SMulExtended spirv.UMulExtended",
     .read = read_extended},
    {"spirv.BranchConditional", .read = read_conditional_branch},
    {"spirv.mlir.loop", .read = read_loop},
    {"spirv.mlir.selection", .read = read_selection},
    {"spirv.AtomicAnd spirv.AtomicCompareExchange spirv.AtomicCompareExchangeWeak "
     "spirv.AtomicExchange spirv.AtomicIAdd spirv.AtomicIDecrement spirv.AtomicIIncrement "
     "spirv.AtomicISub spirv.AtomicOr spirv.AtomicSMax spirv.AtomicSMin spirv.AtomicUMax "
     "spirv.AtomicUMin spirv.AtomicXor spirv.EXT.AtomicFAdd",
     .read = read_atomic},
    {"spirv.Image", .read = read_image},
    {"spirv.FunctionCall", .check = check_call},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"ImageOperands", 1, read_image_operands},
    {"SwitchOpCases", 8, read_default_and_cases},
    {0},
};

const DialectHooks SPIRV_HOOKS = {"spirv", OPS, DIRECTIVES};
