#include "languages/mlir/terms/derive.h"

static bool is_identity(const Term *map) {
  return mlir_keeps_dimensions(map) && !map->numbers[1];
}

static bool is_layout(const Term *attribute) {
  if (term_is(attribute, MLIR_DIALECT_ATTRIBUTE))
    return str_find(attribute->text, STR("layout")) != STR_NOT_FOUND;
  return !attribute || attribute->kind == MLIR_AFFINE_MAP || attribute->kind == MLIR_STRIDED;
}

static const Term *memref_with(TermPool *pool, const Term *const *parts, uint32_t count) {
  const Term *plain = parts[0];
  if (!mlir_is_memref(plain))
    return NULL;
  const Term *absent = plain->children[1];
  bool has_layout = count == 3 || is_layout(parts[1]);
  const Term *layout = has_layout ? parts[1] : absent;
  const Term *space = count == 3 || !has_layout || !parts[1] ? parts[count - 1] : absent;
  int64_t number = 0;
  if (mlir_integer_value(space, &number) && !number)
    space = absent;
  Term node = *plain;
  node.flags = 0;
  node.children =
      (const Term *[]){plain->children[0], is_identity(layout) ? absent : layout, space};
  return term_make(pool, &node);
}

static const Term *compute(TermPool *pool, Derivation how, const Term *const *parts,
                           uint32_t count) {
  switch (how) {
  case DERIVE_MEMREF:
    return memref_with(pool, parts, count);
  case DERIVE_TYPE_OF:
    return mlir_attribute_type(parts[0]);
  case DERIVE_ELEMENT:
    return mlir_element_or_self(parts[0]);
  case DERIVE_WITH_ELEMENT:
    return mlir_with_element(pool, parts[0], parts[1]);
  case DERIVE_BY_FUNCTION:
    break;
  }
  return NULL;
}

const Term *mlir_derive_term(TermPool *pool, Derivation how, const Term *const *parts,
                             uint32_t count) {
  bool waits = false;
  EACH (part, parts, count)
    waits |= term_is(*part, TERM_ALIAS) || term_is(*part, TERM_DERIVED);
  if (!waits)
    return compute(pool, how, parts, count);
  return term_make(pool, &(Term){.kind = TERM_DERIVED,
                                 .numbers = (int64_t[]){how},
                                 .number_count = 1,
                                 .children = parts,
                                 .child_count = count});
}

// A term that waits for its aliases keeps the function's address in its numbers.
typedef union {
  int64_t bits;
  DeriveFunction *function;
} FunctionBits;

const Term *derive_with(Parser *p, DeriveFunction *function, const Term *const *parts,
                        uint32_t count) {
  bool waits = false;
  EACH (part, parts, count)
    waits |= *part && (*part)->flags & TERM_UNRESOLVED;
  if (!waits)
    return function(p->pool, parts);
  FunctionBits address = {0};
  address.function = function;
  return term_make(p->pool, &(Term){.kind = TERM_DERIVED,
                                    .numbers = (int64_t[]){DERIVE_BY_FUNCTION, address.bits},
                                    .number_count = 2,
                                    .children = parts,
                                    .child_count = count});
}

const Term *mlir_derived_value(TermPool *pool, const Term *derived) {
  if (derived->numbers[0] == DERIVE_BY_FUNCTION)
    return (FunctionBits){derived->numbers[1]}.function(pool, derived->children);
  return compute(pool, (Derivation)derived->numbers[0], derived->children, derived->child_count);
}

const Term *type_of_attribute(Parser *p, const Term *attribute) {
  return mlir_derive_term(p->pool, DERIVE_TYPE_OF, &attribute, 1);
}

const Term *element_or_self(Parser *p, const Term *type) {
  return mlir_derive_term(p->pool, DERIVE_ELEMENT, &type, 1);
}

const Term *with_element(Parser *p, const Term *type, const Term *element) {
  return mlir_derive_term(p->pool, DERIVE_WITH_ELEMENT, (const Term *[]){type, element}, 2);
}
