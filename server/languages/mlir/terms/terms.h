// MLIR's types and attributes as terms. operation.h has the layout of an operation.
//
// The accessors take resolved terms (check_resolve), and answer NULL, false or -1 for a term that
// is unknown, an alias, or of another kind. Any child may be NULL, which is "not known".
#pragma once

#include "ir/term.h"

// [brackets] are children, (parentheses) are numbers.
enum {
  // Types. A type also serves as the attribute that holds it.
  MLIR_INTEGER = TERM_FIRST_OF_LANGUAGE, // (width, MlirSignedness)
  MLIR_INDEX,
  MLIR_FLOAT, // (width); text is the name, such as `bf16`
  MLIR_NONE,
  MLIR_COMPLEX,         // [element]
  MLIR_TUPLE,           // [elements...]
  MLIR_FUNCTION,        // [TERM_LIST inputs, TERM_LIST results]
  MLIR_VECTOR,          // (sizes...) [element, MLIR_NUMBERS of 0 and 1 if any size is scalable]
  MLIR_TENSOR,          // (sizes...) [element, encoding if it has one]
  MLIR_UNRANKED_TENSOR, // [element]
  // The layout is MLIR_ABSENT for the identity, and so is the default memory space.
  MLIR_MEMREF,          // (sizes...) [element, layout, memory space]
  MLIR_UNRANKED_MEMREF, // [element, MLIR_ABSENT, memory space]
  // Text is `dialect.mnemonic`. It has no child without parameters, the type if its parameters are
  // just one type, and otherwise an MLIR_TEXT. These are taken apart instead:
  //   llvm.ptr     (address space)
  //   llvm.array   (count) [element]
  //   llvm.struct  (packed, opaque) [name as MLIR_STRING or MLIR_ABSENT, TERM_LIST elements]
  //   llvm.func    (variadic) [TERM_LIST inputs, TERM_LIST results, empty for `void`]
  MLIR_DIALECT_TYPE,

  // Attributes.
  MLIR_UNIT,
  MLIR_INTEGER_ATTRIBUTE, // (value) [type]; `true` is 1 : i1; beyond 64 bits, text has the digits
  MLIR_FLOAT_ATTRIBUTE,   // [type]; text is the literal
  MLIR_STRING,            // [type if it has one]; text has no quotes or escapes
  MLIR_ARRAY,             // [elements...]
  MLIR_DICTIONARY,        // (a hash of the keys, if several) [MLIR_ENTRY...], as written
  MLIR_SYMBOL,            // [nested MLIR_SYMBOL...]; text is the name without `@`
  MLIR_DENSE,       // (values...) [type]; values if at most 64 integers are written, one if splat
  MLIR_SPARSE,      // [type]
  MLIR_RESOURCE,    // [type]; `dense_resource`, text is the key
  MLIR_DENSE_ARRAY, // (values...) [element type]; floats count as 0
  MLIR_AFFINE_MAP,  // (dimensions, symbols) [results...]
  MLIR_INTEGER_SET, // (dimensions, symbols) [MLIR_AFFINE_BINARY of `>`, `<` or `=`...]
  MLIR_STRIDED,     // (offset, strides...)
  // (line, column) with the file as text; [locations...] with the text `callsite` or `fused`;
  // [MLIR_STRING name, its location if it has one]; or nothing, if it is unknown.
  MLIR_LOCATION,
  MLIR_DIALECT_ATTRIBUTE, // [MLIR_TEXT if it has parameters]; text is `dialect.mnemonic`
  // An enum case or other value in an operation's custom syntax. The parser has checked it, so it
  // meets the attribute's constraint. Text is as written.
  MLIR_KEYWORD,

  // Parts of the others.
  MLIR_ABSENT,
  MLIR_NUMBERS,          // (numbers...)
  MLIR_TEXT,             // what is between `<` and `>`, less needless blanks; a TERM_SPELLING
  MLIR_ENTRY,            // [value]; text is the key
  MLIR_AFFINE_CONSTANT,  // (value)
  MLIR_AFFINE_DIMENSION, // (position)
  MLIR_AFFINE_SYMBOL,    // (position)
  MLIR_AFFINE_BINARY,    // (one of + * / ^ %, where ^ is ceildiv, ...) [left, right]
  MLIR_OPERATION,        // see operation.h
};

typedef enum { MLIR_SIGNLESS, MLIR_SIGNED, MLIR_UNSIGNED } MlirSignedness;

// A `?` among sizes, strides and offsets.
#define MLIR_DYNAMIC INT64_MIN

static inline bool mlir_is_type(const Term *term) {
  return term && term->kind >= MLIR_INTEGER && term->kind <= MLIR_DIALECT_TYPE;
}

// Whether the term's own kind is known, even if some of its children are not.
static inline bool mlir_is_known(const Term *term) {
  return term && term->kind >= TERM_FIRST_OF_LANGUAGE;
}

static inline bool mlir_is_shaped(const Term *type) {
  return type && type->kind >= MLIR_VECTOR && type->kind <= MLIR_UNRANKED_MEMREF;
}

static inline bool mlir_is_tensor(const Term *type) {
  return term_is(type, MLIR_TENSOR) || term_is(type, MLIR_UNRANKED_TENSOR);
}

static inline bool mlir_is_memref(const Term *type) {
  return term_is(type, MLIR_MEMREF) || term_is(type, MLIR_UNRANKED_MEMREF);
}

// The sizes are then numbers[0 .. rank).
static inline int mlir_rank(const Term *type) {
  bool ranked =
      term_is(type, MLIR_VECTOR) || term_is(type, MLIR_TENSOR) || term_is(type, MLIR_MEMREF);
  return ranked ? (int)type->number_count : -1;
}

static inline const Term *mlir_element(const Term *type) {
  return mlir_is_shaped(type) || term_is(type, MLIR_COMPLEX) ? term_child(type, 0) : NULL;
}

// The element of a shaped type, and any other known type itself.
static inline const Term *mlir_element_or_self(const Term *type) {
  return mlir_is_shaped(type) ? term_child(type, 0) : mlir_is_known(type) ? type : NULL;
}

static inline int mlir_bit_width(const Term *type) {
  return term_is(type, MLIR_INTEGER) || term_is(type, MLIR_FLOAT) ? (int)type->numbers[0] : -1;
}

// `width` 0 stands for any.
static inline bool mlir_is_signless(const Term *type, int width) {
  return term_is(type, MLIR_INTEGER) && type->numbers[1] == MLIR_SIGNLESS &&
         (!width || type->numbers[0] == width);
}

static inline bool mlir_is_dialect_type(const Term *type, const char *name) {
  return term_is(type, MLIR_DIALECT_TYPE) && str_is(type->text, name);
}

static inline bool mlir_is_scalable(const Term *vector, uint32_t dimension) {
  const Term *marks = term_is(vector, MLIR_VECTOR) ? term_child(vector, 1) : NULL;
  return marks && dimension < marks->number_count && marks->numbers[dimension];
}

// The TERM_LISTs of a function type or an `!llvm.func`.
const Term *mlir_inputs(const Term *function);
const Term *mlir_outputs(const Term *function);
// -1 unless all sizes are static and their product fits.
int64_t mlir_element_count(const Term *type);
// The type of a number, of dense, sparse or resource elements, or of a typed string.
const Term *mlir_attribute_type(const Term *attribute);
bool mlir_integer_value(const Term *attribute, int64_t *value);
// Whether the results of an affine map are its dimensions in order, whatever symbols it has.
bool mlir_keeps_dimensions(const Term *map);
// The MLIR_ENTRY of a dictionary, or NULL. Its value may be unknown though it is there.
const Term *mlir_entry(const Term *dictionary, Str key);

const Term *mlir_leaf(TermPool *pool, unsigned kind, Str text);
const Term *mlir_node(TermPool *pool, unsigned kind, const Term *const *children, uint32_t count);
const Term *mlir_numbers(TermPool *pool, unsigned kind, const int64_t *numbers, uint32_t count);
const Term *mlir_integer_type(TermPool *pool, int64_t width, MlirSignedness signedness);
const Term *mlir_index_type(TermPool *pool);
const Term *mlir_function_type(TermPool *pool, const Term *inputs, const Term *outputs);
// A vector, tensor or memref with no encoding, layout or memory space.
const Term *mlir_shaped_type(TermPool *pool, unsigned kind, const int64_t *sizes, uint32_t rank,
                             const Term *element);
// A shaped type with another element; for any other known type, `element` itself.
const Term *mlir_with_element(TermPool *pool, const Term *type, const Term *element);
const Term *mlir_integer_attribute(TermPool *pool, int64_t value, const Term *type);
const Term *mlir_dense_array(TermPool *pool, int width, const int64_t *values, uint32_t count);
const Term *mlir_make_entry(TermPool *pool, Str key, const Term *value);
