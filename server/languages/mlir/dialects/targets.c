// The dialects that stand for other languages: `emitc`, `wasmssa` and `smt`.

#include "languages/mlir/dialects/phrases.h"
#include "languages/mlir/dialects/spelled.h"

static void read_include(Parser *p) {
  bool is_standard = take_token(p, '<');
  op_set_attribute(p, "include", read_string(p));
  if (is_standard && expect_token(p, '>'))
    op_set_unit(p, "is_standard_include");
}

static void read_do(Parser *p) {
  op_region_body(p, 0);
  expect_word(p, "while");
  op_region_body(p, 1);
  op_attr_dict_with_keyword(p);
}

static void read_expression(Parser *p) {
  Operands operands = op_operands(p, 0);
  take_flag(p, "noinline", "do_not_inline");
  read_operation_type(p, operands);
  op_lend_names(p, operands);
  op_region_body(p, 0);
}

// The initial value of an array is a tensor.
static const Term *initializer_type(Parser *p, const Term *type) {
  Str shape = parameter_text(type, "emitc.array");
  return shape.size ? spelled_type(p->pool, "tensor<%.*s>", STR_ARG(shape)) : type;
}

// `$type, $value`, written as `type` or `type = value`.
static void read_type_and_value(Parser *p, const FormatElement *directive) {
  const Term *type = parse_type(p);
  format_set_attribute(p, &directive->children[0], type);
  if (!take_token(p, '='))
    return;
  type = initializer_type(p, type);
  if (!mlir_is_known(type))
    give_up(p, "the type of the initial value is not known");
  format_set_attribute(p, &directive->children[1], parse_attribute_of_type(p, type));
}

static void read_wasm_function(Parser *p) {
  take_flag(p, "exported", "exported");
  op_symbol_name(p);
  // The arguments are references to what the function's type has.
  op_signature(p, NULL);
  op_set_attribute(p, "functionType", NULL);
  op_attr_dict_with_keyword(p);
  op_function_body(p);
}

// MLIR takes any word here.
static void read_mutability(Parser *p) {
  if (!take_flag(p, "mutable", "isMutable"))
    take_token(p, TOKEN_WORD);
}

static void read_wasm_global(Parser *p) {
  take_flag(p, "exported", "exported");
  op_symbol_name(p);
  op_set_attribute(p, "type", parse_type(p));
  read_mutability(p);
  expect_token(p, ':');
  op_region_body(p, 0);
}

static void read_wasm_import(Parser *p) {
  op_set_attribute(p, "importName", read_string(p));
  expect_word(p, "from");
  op_set_attribute(p, "moduleName", read_string(p));
  expect_word(p, "as");
  op_symbol_name(p);
  read_mutability(p);
  op_set_attribute(p, "type", read_colon_type(p));
}

// The type of a reference to the local variable whose type was read from `start` on.
static const Term *local_type(Parser *p, uint32_t start) {
  Str spelling = lexer_text(&p->lexer, span_since(p, start));
  return spelled_type(p->pool, "!wasmssa<local ref to %.*s>", STR_ARG(spelling));
}

static void read_wasm_local(Parser *p) {
  expect_word(p, "of");
  expect_word(p, "type");
  uint32_t start = token_span(p).start;
  op_set_attribute(p, "type", parse_type(p));
  op_imply_result(p, local_type(p, start));
  op_attr_dict(p);
}

// `%local : ref to type`, and then `to %value : type` if it is written to.
static void read_wasm_access(Parser *p) {
  Operands local = read_operand(p, "localVar");
  expect_token(p, ':');
  if (at(p, TOKEN_BANG))
    give_up(p, "the reference has its type in full");
  expect_word(p, "ref");
  expect_word(p, "to");
  uint32_t start = token_span(p).start;
  const Term *type = parse_type(p);
  op_set_type(p, local, local_type(p, start));
  if (op_info(p)->operand_count > 1 && expect_word(p, "to"))
    read_typed_operand(p, op_group(p, "value"));
  if (op_info(p)->result_count)
    op_set_result(p, 0, type);
  op_attr_dict(p);
}

static void read_else(Parser *p, const FormatElement *directive) {
  // MLIR prints it as a string with a blank at its end.
  if (!str_is(str_trim(token_content(p)), "else"))
    return;
  skip_token(p);
  format_read(p, &directive->children[0]);
}

static void read_comparison(Parser *p) {
  Operands operands = op_operands(p, 0);
  op_attr_dict(p);
  op_set_type(p, operands, read_colon_type(p));
}

// It may have any number of digits.
static void read_integer_constant(Parser *p) {
  take_token(p, '-');
  expect_token(p, TOKEN_INTEGER);
  op_set_attribute(p, "value", NULL);
  op_attr_dict(p);
}

// [`!smt.bv<width>`, how many times]
static const Term *repeated_bits(TermPool *pool, const Term *const *parts) {
  Str digits = parameter_text(parts[0], "smt.bv");
  uint64_t width = 0;
  if (!digits.size || !is_digit(digits.data[0]) || !integer_magnitude(digits, &width) ||
      __builtin_mul_overflow(width, parts[1]->numbers[0], &width))
    return NULL;
  return spelled_type(pool, "!smt.bv<%llu>", (unsigned long long)width);
}

static void read_repeat(Parser *p) {
  const Term *times = i64_attribute(p, parse_integer(p));
  expect_word(p, "times");
  Operands input = op_operand(p, 0);
  op_attr_dict(p);
  const Term *type = read_colon_type(p);
  op_set_type(p, input, type);
  op_imply_result(p, derive_with(p, repeated_bits, (const Term *[]){type, times}, 2));
}

const OpSyntax TARGET_SYNTAXES[] = {
    {"emitc.do", read_do},
    {"emitc.expression", read_expression},
    {"emitc.include", read_include},
    {"wasmssa.func", read_wasm_function},
    {"wasmssa.global", read_wasm_global},
    {"wasmssa.import_global", read_wasm_import},
    {"wasmssa.local", read_wasm_local},
    {"wasmssa.local_get wasmssa.local_set wasmssa.local_tee", read_wasm_access},
    {"smt.bv.repeat", read_repeat},
    {"smt.distinct smt.eq", read_comparison},
    {"smt.int.constant", read_integer_constant},
    {0},
};

const Directive TARGET_DIRECTIVES[] = {
    {"emitc", "EmitCFieldOpTypeAndInitialValue EmitCGlobalOpTypeAndInitialValue", 2,
     read_type_and_value},
    {"wasmssa", "ElseRegion", 1, read_else},
    {0},
};
