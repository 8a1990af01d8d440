// The `wasmssa` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/spelled.h"
#include "languages/mlir/dialects/dialects.h"

static void read_function(Parser *p) {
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

static void read_global(Parser *p) {
  take_flag(p, "exported", "exported");
  op_symbol_name(p);
  op_set_attribute(p, "type", parse_type(p));
  read_mutability(p);
  expect_token(p, ':');
  op_region_body(p, 0);
}

static void read_import(Parser *p) {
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

static void read_local(Parser *p) {
  expect_word(p, "of");
  expect_word(p, "type");
  uint32_t start = token_span(p).start;
  op_set_attribute(p, "type", parse_type(p));
  op_imply_result(p, local_type(p, start));
  op_attr_dict(p);
}

// `%local : ref to type`, and then `to %value : type` if it is written to.
static void read_access(Parser *p) {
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

static const OpHooks OPS[] = {
    {"wasmssa.func", .read = read_function, .quirks = QUIRK_OWN_ARGUMENTS},
    {"wasmssa.global", .read = read_global},
    {"wasmssa.import_global", .read = read_import},
    {"wasmssa.local", .read = read_local},
    {"wasmssa.local_get wasmssa.local_set wasmssa.local_tee", .read = read_access},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"ElseRegion", 1, read_else},
    {0},
};

const DialectHooks WASMSSA_HOOKS = {"wasmssa", OPS, DIRECTIVES};
