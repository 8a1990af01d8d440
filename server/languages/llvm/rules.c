#include "languages/llvm/rules.h"

#include "languages/llvm/llvm.h"
#include "verify/catalogue.h"

static bool is_integer_of(const Term *type, int64_t width) {
  return term_is(type, LT_INTEGER) && llvm_size(type) == width;
}

static bool is_value_type(const Term *type) {
  return type->kind != LT_VOID && type->kind != LT_FUNCTION;
}

static bool holds_for_one(Rule rule, const Term *type) {
  const Term *scalar = llvm_scalar(type);
  switch (rule) {
  case RULE_INTEGER:
  case RULE_INTEGER_CONSTANT:
    return type->kind == LT_INTEGER;
  case RULE_INTEGERS:
    return scalar->kind == LT_INTEGER;
  case RULE_FLOATS:
    return llvm_is_float(scalar);
  case RULE_COMPARABLE:
    return scalar->kind == LT_INTEGER || scalar->kind == LT_POINTER;
  case RULE_CONDITION:
    return is_integer_of(type, 1);
  case RULE_POINTER:
  case RULE_NULL_CONSTANT:
    return type->kind == LT_POINTER;
  case RULE_POINTERS:
    return scalar->kind == LT_POINTER;
  case RULE_VECTOR:
    return llvm_is_vector(type);
  case RULE_MASK:
    return llvm_is_vector(type) && is_integer_of(scalar, 32);
  case RULE_SIZED:
    return !llvm_is_unsized(type);
  case RULE_ELEMENT:
    return type->kind == LT_INTEGER || type->kind == LT_POINTER || type->kind == LT_TARGET ||
           llvm_is_float(type);
  case RULE_MEMBER:
    return is_value_type(type) && type->kind != LT_LABEL && type->kind != LT_METADATA &&
           type->kind != LT_TOKEN;
  case RULE_RESULT:
    return type->kind != LT_FUNCTION && type->kind != LT_LABEL;
  case RULE_FLOAT_CONSTANT:
    return llvm_is_float(type);
  case RULE_NONE_CONSTANT:
    return type->kind == LT_TOKEN;
  case RULE_ZERO_CONSTANT:
    return is_value_type(type) && type->kind != LT_LABEL &&
           !(type->kind == LT_STRUCT && llvm_size(type) & STRUCT_OPAQUE);
  default:
    return is_value_type(type);
  }
}

static bool same_shape(const Term *a, const Term *b) {
  if (!llvm_is_vector(a) || !llvm_is_vector(b))
    return llvm_is_vector(a) == llvm_is_vector(b);
  return a->kind == b->kind && llvm_size(a) == llvm_size(b);
}

// 0 for a pointer and for what is no number.
static uint64_t bit_count(const Term *type) {
  static const uint16_t BITS[] = {[LT_X86_AMX] = 8192, [LT_X86_MMX] = 64, [LT_HALF] = 16,
                                  [LT_BFLOAT] = 16,    [LT_FLOAT] = 32,   [LT_DOUBLE] = 64,
                                  [LT_X86_FP80] = 80,  [LT_FP128] = 128,  [LT_PPC_FP128] = 128};
  if (llvm_is_vector(type))
    return (uint64_t)llvm_size(type) * bit_count(type->children[0]);
  if (type->kind == LT_INTEGER)
    return (uint64_t)llvm_size(type);
  return type->kind < LT_INTEGER ? BITS[type->kind] : 0;
}

static bool allows_bitcast(const Term *from, const Term *to) {
  const Term *source = llvm_scalar(from);
  const Term *target = llvm_scalar(to);
  if (source->kind == LT_POINTER || target->kind == LT_POINTER) {
    int64_t from_count = llvm_is_vector(from) ? llvm_size(from) : 1;
    int64_t to_count = llvm_is_vector(to) ? llvm_size(to) : 1;
    return term_equal(source, target) && from_count == to_count;
  }
  if (source->kind == LT_TARGET || target->kind == LT_TARGET)
    return true;
  return bit_count(from) && bit_count(from) == bit_count(to) &&
         (from->kind == LT_SCALABLE_VECTOR) == (to->kind == LT_SCALABLE_VECTOR);
}

static bool allows_scalar_cast(Opcode cast, const Term *from, const Term *to) {
  bool integers = from->kind == LT_INTEGER && to->kind == LT_INTEGER;
  bool floats = llvm_is_float(from) && llvm_is_float(to);
  switch (cast) {
  case LL_TRUNC:
    return integers && bit_count(from) > bit_count(to);
  case LL_ZEXT:
  case LL_SEXT:
    return integers && bit_count(from) < bit_count(to);
  case LL_FPTRUNC:
    return floats && bit_count(from) > bit_count(to);
  case LL_FPEXT:
    return floats && bit_count(from) < bit_count(to);
  case LL_FPTOUI:
  case LL_FPTOSI:
    return llvm_is_float(from) && to->kind == LT_INTEGER;
  case LL_UITOFP:
  case LL_SITOFP:
    return from->kind == LT_INTEGER && llvm_is_float(to);
  case LL_INTTOPTR:
    return from->kind == LT_INTEGER && to->kind == LT_POINTER;
  case LL_ADDRSPACECAST:
    return from->kind == LT_POINTER && to->kind == LT_POINTER && !term_equal(from, to);
  default:
    return from->kind == LT_POINTER && to->kind == LT_INTEGER;
  }
}

static bool fits_struct(const Term *found, const Term *expected) {
  if (expected->kind != LT_STRUCT || llvm_size(found) != llvm_size(expected) ||
      found->child_count != expected->child_count)
    return false;
  for (uint32_t i = 0; i < found->child_count; i++)
    if (term_differs(found->children[i], expected->children[i]))
      return false;
  return true;
}

static bool is_address_path(const Term *type, const Term *indices) {
  EACH (index, indices->numbers, indices->number_count) {
    if (!type || (type->kind == LT_STRUCT && *index == INDEX_UNKNOWN))
      return true;
    if (type->kind == LT_STRUCT && (uint64_t)*index < type->child_count)
      type = type->children[*index];
    else if (type->kind == LT_ARRAY || llvm_is_vector(type))
      type = type->children[0];
    else
      return false;
  }
  return true;
}

static bool holds_for_two(unsigned rule, const Term *first, const Term *second) {
  switch (rule) {
  case RULE_SAME:
    return !term_differs(first, second);
  case RULE_STRUCT_CONSTANT:
    return fits_struct(first, second);
  case RULE_SELECTOR:
    return is_integer_of(llvm_scalar(first), 1) &&
           (!llvm_is_vector(first) || same_shape(first, second));
  case RULE_MEMBER_PATH:
    return !term_is_certain(first) || llvm_find_member(first, second);
  case RULE_ADDRESS_PATH:
    return is_address_path(first, second);
  case RULE_CAST + LL_BITCAST:
    return allows_bitcast(first, second);
  default:
    return same_shape(first, second) &&
           allows_scalar_cast(rule - RULE_CAST, llvm_scalar(first), llvm_scalar(second));
  }
}

// Whether it is, or is a vector of, an unknown type.
static bool is_vague(const Term *type) {
  while (llvm_is_vector(type))
    type = type->children[0];
  return !type;
}

bool llvm_rule_holds(unsigned rule, const Term *first, const Term *second) {
  if (is_vague(first))
    return true;
  if (rule < RULE_SAME)
    return holds_for_one(rule, first);
  return is_vague(second) || holds_for_two(rule, first, second);
}

bool llvm_rule_is_decidable(unsigned rule, const Term *first, const Term *second) {
  if (!first || (rule >= RULE_SAME && !second))
    return true;
  if (!((first->flags | (second ? second->flags : 0)) & TERM_UNRESOLVED))
    return true;
  // Whatever a name stands for fits these, or is reported where it is defined.
  return rule == RULE_VALUE || rule == RULE_MEMBER || rule == RULE_RESULT ||
         (rule == RULE_SAME && term_equal(first, second));
}

// `$1` and `$2` stand for the terms.
static const struct {
  const DiagnosticKind *kind;
  const char *message;
} EXPLANATIONS[] = {
    [RULE_INTEGER] = {DIAG_TYPE_CONSTRAINT, "expected an integer type, found '$1'"},
    [RULE_INTEGERS] = {DIAG_TYPE_CONSTRAINT, "expected integers, found '$1'"},
    [RULE_FLOATS] = {DIAG_TYPE_CONSTRAINT, "expected floating-point numbers, found '$1'"},
    [RULE_COMPARABLE] = {DIAG_TYPE_CONSTRAINT, "expected integers or pointers, found '$1'"},
    [RULE_CONDITION] = {DIAG_TYPE_CONSTRAINT, "a condition has type 'i1', not '$1'"},
    [RULE_POINTER] = {DIAG_TYPE_CONSTRAINT, "expected a pointer, found '$1'"},
    [RULE_POINTERS] = {DIAG_TYPE_CONSTRAINT, "expected a pointer or a vector of them, found '$1'"},
    [RULE_VECTOR] = {DIAG_TYPE_CONSTRAINT, "expected a vector, found '$1'"},
    [RULE_MASK] = {DIAG_TYPE_CONSTRAINT, "a shuffle mask is a vector of 'i32', not '$1'"},
    [RULE_SIZED] = {DIAG_TYPE_CONSTRAINT, "'$1' has no size"},
    [RULE_VALUE] = {DIAG_INVALID_TYPE, "no value can have type '$1'"},
    [RULE_ELEMENT] = {DIAG_INVALID_TYPE, "a vector cannot hold '$1'"},
    [RULE_MEMBER] = {DIAG_INVALID_TYPE, "memory cannot hold '$1'"},
    [RULE_RESULT] = {DIAG_INVALID_TYPE, "a function cannot return '$1'"},
    [RULE_INTEGER_CONSTANT] = {DIAG_INVALID_CONSTANT, "an integer constant cannot have type '$1'"},
    [RULE_FLOAT_CONSTANT] = {DIAG_INVALID_CONSTANT,
                             "a floating-point constant cannot have type '$1'"},
    [RULE_NULL_CONSTANT] = {DIAG_INVALID_CONSTANT, "'null' is a pointer, not '$1'"},
    [RULE_NONE_CONSTANT] = {DIAG_INVALID_CONSTANT, "'none' is a token, not '$1'"},
    [RULE_ZERO_CONSTANT] = {DIAG_INVALID_CONSTANT, "no constant can have type '$1'"},
    [RULE_SAME] = {DIAG_TYPE_MISMATCH, "expected type '$2', found '$1'"},
    [RULE_STRUCT_CONSTANT] = {DIAG_INVALID_CONSTANT, "a constant of '$1' does not fit type '$2'"},
    [RULE_SELECTOR] = {DIAG_TYPE_CONSTRAINT, "a condition of type '$1' cannot select from '$2'"},
    [RULE_MEMBER_PATH] = {DIAG_OPERATION_RULE, "these indices select no member of '$1'"},
    [RULE_ADDRESS_PATH] = {DIAG_OPERATION_RULE, "these indices select no member of '$1'; the "
                                                "index of a struct's member is a constant 'i32'"},
    [RULE_CAST] = {DIAG_TYPE_CONSTRAINT, "this cast cannot turn '$1' into '$2'"},
};

const DiagnosticKind *llvm_rule_explain(unsigned rule, const Term *first, const Term *second,
                                        Buffer *out) {
  rule = rule < RULE_CAST ? rule : RULE_CAST;
  for (const char *at = EXPLANATIONS[rule].message; *at; at++) {
    if (*at == '$')
      term_print(&LLVM_LANGUAGE, *++at == '1' ? first : second, out);
    else
      buffer_add_char(out, *at);
  }
  return EXPLANATIONS[rule].kind;
}
