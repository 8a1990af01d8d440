// Evaluates constraints. The answer may be "cannot tell", which never gives an error.
#include "base/vec.h"
#include "languages/mlir/registry/expression.h"
#include "languages/mlir/registry/loader.h"
#include "languages/mlir/terms/terms.h"

#include <ctype.h>

typedef enum { NO, MAYBE, YES } Truth;

static Truth evaluate(const Expr *expr, const Term *term);

static Truth truth(bool holds) {
  return holds ? YES : NO;
}

// Any dialect may make its types shaped, and its attributes elements.
static Truth truth_of_interface(bool holds, const Term *term) {
  bool foreign = (term->kind == MLIR_DIALECT_TYPE && !str_starts_with(term->text, "llvm.")) ||
                 term->kind == MLIR_DIALECT_ATTRIBUTE;
  return foreign ? MAYBE : truth(holds);
}

static Truth in_ranges(const Expr *expr, bool known, int64_t number) {
  if (!known)
    return MAYBE;
  EACH (range, expr->arguments, expr->argument_count)
    if (range->least <= number && number <= range->most)
      return YES;
  return NO;
}

static int64_t length_of(const Term *term) {
  if (term->kind == MLIR_ARRAY)
    return term->child_count;
  return term->kind == MLIR_DENSE_ARRAY ? term->number_count : mlir_element_count(term);
}

static Truth has_shape(const Expr *expr, const Term *type) {
  if (mlir_rank(type) < 0)
    return MAYBE;
  if (type->number_count != expr->argument_count)
    return NO;
  for (uint32_t i = 0; i < type->number_count; i++)
    if (type->numbers[i] < expr->arguments[i].least || type->numbers[i] > expr->arguments[i].most)
      return NO;
  return YES;
}

static Truth is_static(const Term *type) {
  if (mlir_rank(type) < 0)
    return truth_of_interface(false, type);
  EACH (size, type->numbers, type->number_count)
    if (*size == MLIR_DYNAMIC)
      return NO;
  return YES;
}

static bool is_llvm_float(const Term *type) {
  if (type->kind != MLIR_FLOAT)
    return mlir_is_dialect_type(type, "llvm.ppc_fp128");
  return mlir_bit_width(type) >= 16 && !str_is(type->text, "tf32");
}

static Truth is_llvm_type(const Term *type) {
  if (type->kind == MLIR_DIALECT_TYPE)
    return str_starts_with(type->text, "ptr.") ? MAYBE
                                               : truth(str_starts_with(type->text, "llvm."));
  return truth(mlir_is_signless(type, 0) || is_llvm_float(type) ||
               (type->kind == MLIR_VECTOR && mlir_rank(type) == 1));
}

// Interfaces of types, with the built-in types that have them.
static const char *const IMPLEMENTERS[EXPR_OR] = {
    [EXPR_QUANTIZED] = "quant.any quant.uniform quant.calibrated",
    [EXPR_OP_HANDLE] = "transform.any_op transform.op pdl.operation",
    [EXPR_VALUE_HANDLE] = "transform.any_value",
    [EXPR_PARAM_HANDLE] = "transform.any_param transform.param transform.type transform.affine_map",
};

static bool is_upstream_type(const Term *type) {
  size_t dot = str_find(type->text, STR("."));
  const DialectInfo *dialect =
      dot == STR_NOT_FOUND ? NULL : registry_dialect(NULL, (Str){type->text.data, dot});
  if (!dialect || dialect->replaceable)
    return false;
  EACH (mnemonic, dialect->types, dialect->type_count)
    if (str_equal(mnemonic->name, str_from(type->text, dot + 1)))
      return true;
  return false;
}

// Any other dialect may give its types the interface.
static Truth implements(const Term *type, const char *implementers) {
  if (type->kind != MLIR_DIALECT_TYPE)
    return NO;
  if (word_position(implementers, type->text) >= 0)
    return YES;
  return is_upstream_type(type) ? NO : MAYBE;
}

// That of a quantized type is the width of its storage, which it starts with: `u8:f32, …`.
static int width_of(const Term *type) {
  const Term *parameters = term_child(type, 0);
  if (!mlir_is_dialect_type(type, "quant.uniform") || !term_is(parameters, MLIR_TEXT))
    return mlir_bit_width(type);
  Str text = parameters->text;
  int width = 0;
  for (size_t i = 1; i < text.size && i < strlen("u128") && isdigit((unsigned char)text.data[i]);
       i++)
    width = width * 10 + (text.data[i] - '0');
  return width ? width : -1;
}

static Truth has_sizes(const Expr *expr, const Term *type) {
  if (mlir_rank(type) < 0)
    return MAYBE;
  EACH (size, type->numbers, type->number_count)
    if (in_ranges(expr, *size != MLIR_DYNAMIC, *size) == NO)
      return NO;
  return YES;
}

// MLIR keeps just the bits, and `getInt` extends their sign: `255 : i8` is -1.
static Truth has_value(const Expr *expr, const Term *attribute) {
  int64_t value = 0;
  bool known = mlir_integer_value(attribute, &value);
  const Term *type = mlir_attribute_type(attribute);
  int width = mlir_bit_width(type);
  if (!known || width < 1 || width > 62 || value < (int64_t)1 << (width - 1))
    return in_ranges(expr, known, value);
  Truth extended = in_ranges(expr, true, value - ((int64_t)1 << width));
  if (mlir_is_signless(type, 0) && width > 1)
    return extended;
  return extended == in_ranges(expr, true, value) ? extended : MAYBE;
}

static Truth is_power_of_two(const Term *attribute) {
  int64_t value;
  if (!mlir_integer_value(attribute, &value) || value < 0)
    return MAYBE;
  return truth(value && !(value & (value - 1)));
}

static Truth is_integer(const Term *type, MlirSignedness signedness) {
  return truth(type->kind == MLIR_INTEGER && type->numbers[1] == signedness);
}

static Truth each_element(const Expr *expr, const Term *array) {
  Truth all = array->kind == MLIR_ARRAY ? YES : MAYBE;
  for (uint32_t i = 0; array->kind == MLIR_ARRAY && i < array->child_count && all != NO; i++) {
    Truth one = evaluate(expr->arguments, array->children[i]);
    all = one < all ? one : all;
  }
  return all;
}

// Stops at `decisive`, which is YES for alternatives and NO for a conjunction.
static Truth combine(const Expr *expr, const Term *term, Truth decisive) {
  Truth result = YES - decisive;
  EACH (argument, expr->arguments, expr->argument_count) {
    Truth one = evaluate(argument, term);
    if (one == decisive)
      return one;
    if (one == MAYBE)
      result = MAYBE;
  }
  return result;
}

static Truth evaluate_measure(const Expr *expr, const Term *term) {
  int64_t value = 0;
  switch (expr->kind) {
  case EXPR_RANK:
    return in_ranges(expr, mlir_rank(term) >= 0, mlir_rank(term));
  case EXPR_WIDTH:
    return in_ranges(expr, width_of(term) >= 0, width_of(term));
  case EXPR_COUNT:
    value = length_of(term);
    return in_ranges(expr, value >= 0, value);
  case EXPR_VALUE:
    return has_value(expr, term);
  case EXPR_SPACE:
    if (!mlir_is_dialect_type(term, "llvm.ptr") || !term->number_count)
      return MAYBE;
    return in_ranges(expr, true, term->numbers[0]);
  case EXPR_SIZES:
    return has_sizes(expr, term);
  default:
    return has_shape(expr, term);
  }
}

// The kind of term that a word stands for, if it is just one.
static const uint16_t TERM_KINDS[EXPR_OR] = {
    [EXPR_INTEGER] = MLIR_INTEGER,
    [EXPR_COMPLEX] = MLIR_COMPLEX,
    [EXPR_TUPLE] = MLIR_TUPLE,
    [EXPR_FUNCTION] = MLIR_FUNCTION,
    [EXPR_VECTOR] = MLIR_VECTOR,
    [EXPR_DIALECT] = MLIR_DIALECT_TYPE,
    [EXPR_INTEGER_ATTR] = MLIR_INTEGER_ATTRIBUTE,
    [EXPR_FLOAT_ATTR] = MLIR_FLOAT_ATTRIBUTE,
    [EXPR_STRING] = MLIR_STRING,
    [EXPR_ARRAY] = MLIR_ARRAY,
    [EXPR_DICTIONARY] = MLIR_DICTIONARY,
    [EXPR_UNIT] = MLIR_UNIT,
    [EXPR_SYMBOL] = MLIR_SYMBOL,
    [EXPR_DENSE_ARRAY] = MLIR_DENSE_ARRAY,
    [EXPR_AFFINE_MAP] = MLIR_AFFINE_MAP,
    [EXPR_INTEGER_SET] = MLIR_INTEGER_SET,
};

static Truth evaluate(const Expr *expr, const Term *term) {
  if (!mlir_is_known(term) || term->kind == MLIR_KEYWORD)
    return MAYBE;
  switch (expr->kind) {
  case EXPR_ANY:
    return YES;
  case EXPR_OR:
    return combine(expr, term, YES);
  case EXPR_AND:
    return combine(expr, term, NO);
  case EXPR_NOT:
    return YES - evaluate(expr->arguments, term);
  case EXPR_EXACTLY:
    return truth(term_equal(expr->type, term));
  case EXPR_DIALECT_TYPE:
    return truth(term->kind == MLIR_DIALECT_TYPE && str_equal(term->text, expr->text));
  case EXPR_DIALECT_ATTRIBUTE:
    return truth(term->kind == MLIR_DIALECT_ATTRIBUTE && str_equal(term->text, expr->text));
  case EXPR_TYPE:
    return truth(mlir_is_type(term));
  case EXPR_SIGNLESS:
    return is_integer(term, MLIR_SIGNLESS);
  case EXPR_SIGNED:
    return is_integer(term, MLIR_SIGNED);
  case EXPR_UNSIGNED:
    return is_integer(term, MLIR_UNSIGNED);
  case EXPR_FLOAT:
    return term->kind == MLIR_FLOAT ? YES : implements(term, "llvm.ppc_fp128");
  case EXPR_TENSOR:
    return truth(mlir_is_tensor(term));
  case EXPR_MEMREF:
    return truth(mlir_is_memref(term));
  case EXPR_SHAPED:
    return truth_of_interface(mlir_is_shaped(term), term);
  case EXPR_CONTAINER:
    return truth_of_interface(term->kind == MLIR_VECTOR || term->kind == MLIR_TENSOR ||
                                  term->kind == MLIR_UNRANKED_TENSOR,
                              term);
  case EXPR_LLVM:
    return is_llvm_type(term);
  case EXPR_LLVM_FLOAT:
    return truth(is_llvm_float(term));
  case EXPR_POWER_OF_TWO:
    return is_power_of_two(term);
  case EXPR_FLAT_SYMBOL:
    return truth(term->kind == MLIR_SYMBOL && !term->child_count);
  case EXPR_ELEMENTS:
    return truth_of_interface(term->kind >= MLIR_DENSE && term->kind <= MLIR_RESOURCE, term);
  case EXPR_RANKED:
    return truth_of_interface(mlir_rank(term) >= 0, term);
  case EXPR_UNRANKED:
    return truth_of_interface(mlir_is_shaped(term) && mlir_rank(term) < 0, term);
  case EXPR_STATIC:
    return is_static(term);
  case EXPR_SCALABLE:
  case EXPR_FIXED:
    return truth(term->kind == MLIR_VECTOR &&
                 (term->child_count > 1) == (expr->kind == EXPR_SCALABLE));
  case EXPR_ENCODED:
    return truth(term->kind == MLIR_TENSOR && term->child_count > 1);
  case EXPR_OF:
    return evaluate(expr->arguments,
                    term->kind == MLIR_DENSE_ARRAY ? term_child(term, 0) : mlir_element(term));
  case EXPR_TYPED:
    return evaluate(expr->arguments, mlir_attribute_type(term));
  case EXPR_EACH:
    return each_element(expr, term);
  default:
    if (expr->kind >= EXPR_RANK && expr->kind <= EXPR_SHAPE)
      return evaluate_measure(expr, term);
    if (IMPLEMENTERS[expr->kind])
      return implements(term, IMPLEMENTERS[expr->kind]);
    return truth(term->kind == TERM_KINDS[expr->kind]);
  }
}

bool expr_rejects(const Expr *constraint, const Term *term) {
  return constraint && evaluate(constraint, term) == NO;
}
