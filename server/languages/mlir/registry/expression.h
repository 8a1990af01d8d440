// The small language in which dialect files state constraints and compute types.
// docs/dialect-files.md describes it.
#pragma once

#include "base/buffer.h"
#include "languages/mlir/registry/registry.h"

// Each word with how it is written, what it takes, and how a message says it.
// clang-format off
#define EXPRESSION_WORDS(X) \
  X(ANY,          "any",          NOTHING,   "anything") \
  X(NOT,          "not",          CONDITION, "not") \
  X(TYPE,         "type",         NOTHING,   "a type") \
  X(INTEGER,      "integer",      NOTHING,   "an integer") \
  X(SIGNLESS,     "signless",     NOTHING,   "a signless integer") \
  X(SIGNED,       "signed",       NOTHING,   "a signed integer") \
  X(UNSIGNED,     "unsigned",     NOTHING,   "an unsigned integer") \
  X(FLOAT,        "float",        NOTHING,   "a float") \
  X(COMPLEX,      "complex",      NOTHING,   "a complex number") \
  X(TUPLE,        "tuple",        NOTHING,   "a tuple") \
  X(FUNCTION,     "function",     NOTHING,   "a function type") \
  X(VECTOR,       "vector",       NOTHING,   "a vector") \
  X(TENSOR,       "tensor",       NOTHING,   "a tensor") \
  X(MEMREF,       "memref",       NOTHING,   "a memref") \
  X(SHAPED,       "shaped",       NOTHING,   "a vector, tensor or memref") \
  X(CONTAINER,    "container",    NOTHING,   "a vector or tensor") \
  X(DIALECT,      "dialect",      NOTHING,   "a dialect's type") \
  X(LLVM,         "llvm",         NOTHING,   "an LLVM type") \
  X(LLVM_FLOAT,   "llvm_float",   NOTHING,   "an LLVM float") \
  X(QUANTIZED,    "quantized",    NOTHING,   "a quantized type") \
  X(OP_HANDLE,    "op_handle",    NOTHING,   "a handle to operations") \
  X(VALUE_HANDLE, "value_handle", NOTHING,   "a handle to values") \
  X(PARAM_HANDLE, "param_handle", NOTHING,   "a transform parameter") \
  X(INTEGER_ATTR, "integer_attr", NOTHING,   "an integer") \
  X(FLOAT_ATTR,   "float_attr",   NOTHING,   "a float") \
  X(STRING,       "string",       NOTHING,   "a string") \
  X(ARRAY,        "array",        NOTHING,   "an array") \
  X(DICTIONARY,   "dictionary",   NOTHING,   "a dictionary") \
  X(UNIT,         "unit",         NOTHING,   "a unit attribute") \
  X(SYMBOL,       "symbol",       NOTHING,   "a symbol") \
  X(FLAT_SYMBOL,  "flat_symbol",  NOTHING,   "a symbol that is not nested") \
  X(ELEMENTS,     "elements",     NOTHING,   "dense or sparse elements") \
  X(DENSE_ARRAY,  "dense_array",  NOTHING,   "a dense array") \
  X(AFFINE_MAP,   "affine_map",   NOTHING,   "an affine map") \
  X(INTEGER_SET,  "integer_set",  NOTHING,   "an integer set") \
  X(RANKED,       "ranked",       NOTHING,   "with a rank") \
  X(UNRANKED,     "unranked",     NOTHING,   "with no rank") \
  X(STATIC,       "static",       NOTHING,   "with static sizes") \
  X(SCALABLE,     "scalable",     NOTHING,   "with a scalable size") \
  X(FIXED,        "fixed",        NOTHING,   "with no scalable size") \
  X(ENCODED,      "encoded",      NOTHING,   "with an encoding") \
  X(POWER_OF_TWO, "power_of_two", NOTHING,   "that is a power of two") \
  X(OF,           "of",           CONDITION, "of") \
  X(EACH,         "each",         CONDITION, "whose elements are each") \
  X(TYPED,        "typed",        CONDITION, "of type") \
  X(RANK,         "rank",         RANGES,    "of rank") \
  X(WIDTH,        "width",        RANGES,    "of width") \
  X(COUNT,        "count",        RANGES,    "of length") \
  X(VALUE,        "value",        RANGES,    "that is") \
  X(SPACE,        "space",        RANGES,    "in address space") \
  X(SIZES,        "sizes",        RANGES,    "with sizes of") \
  X(SHAPE,        "shape",        RANGES,    "of shape") \
  X(SAME_ELEMENT, "same_element", PARTS,     "element type") \
  X(SAME_SHAPE,   "same_shape",   PARTS,     "shape") \
  X(SAME_RANK,    "same_rank",    PARTS,     "rank") \
  X(ELEMENT,      "element",      TRANSFORM, "") \
  X(BOOLEANS,     "booleans",     TRANSFORM, "") \
  X(INPUTS,       "inputs",       TRANSFORM, "") \
  X(OUTPUTS,      "outputs",      TRANSFORM, "") \
  X(SPREAD,       "spread",       TRANSFORM, "") \
  X(PARAMETER,    "parameter",    TRANSFORM, "") \
  X(ROW,          "row",          TRANSFORM, "") \
  X(DOUBLED,      "doubled",      TRANSFORM, "") \
  X(HALVED,       "halved",       TRANSFORM, "")
// clang-format on

typedef enum {
#define DECLARE_WORD(name, spelling, takes, phrase) EXPR_##name,
  EXPRESSION_WORDS(DECLARE_WORD)
#undef DECLARE_WORD
      EXPR_OR,
  EXPR_AND,
  EXPR_EXACTLY, // `i32`: `type`, spelled `text`
  // `!dialect.type`, named `text`. As a transform, it takes the type as its parameter.
  EXPR_DIALECT_TYPE,
  EXPR_DIALECT_ATTRIBUTE, // `#dialect.attribute`
  EXPR_RANGE,             // `1`, `1..4`, `1..` or `..4`
  EXPR_PART,              // `$name`
} ExprKind;

struct Expr {
  ExprKind kind;
  Part part;
  uint32_t argument_count;
  const Expr *arguments;
  Str text;
  const Term *type;
  int64_t least, most;
};

typedef enum { SORT_CONSTRAINT, SORT_OP_CONDITION, SORT_TRANSFORM } ExprSort;

// Parses into `pool`, and may point into `text`. `op` gives names to a SORT_OP_CONDITION. Returns
// NULL after adding the cause to `error`.
const Expr *expr_parse(TermPool *pool, Str text, ExprSort sort, const OpInfo *op, Buffer *error);
// In words, to follow "must be".
void expr_describe(const Expr *expr, Buffer *out);

// The same in its author's words, if there is a `summary`.
static inline void constraint_describe(const Expr *constraint, const char *summary, Buffer *out) {
  if (summary)
    buffer_add_string(out, summary);
  else
    expr_describe(constraint, out);
}

// Whether a resolved type or attribute surely breaks a constraint.
bool expr_rejects(const Expr *constraint, const Term *term);
