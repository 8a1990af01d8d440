#include "languages/llvm/rules.h"

#include "languages/llvm/llvm.h"
#include "verify/catalogue.h"

static bool is_integer_of(const Term *type, int64_t width) {
  return term_is(type, LT_INTEGER) && llvm_size(type) == width;
}

static bool is_value_type(const Term *type) {
  return type->kind != LT_VOID && type->kind != LT_FUNCTION;
}

// Floating-point numbers, also in arrays, or in a struct without a name whose members are alike.
static bool holds_floats(const Term *type) {
  if (type->kind == LT_STRUCT && !type->text.size && type->child_count) {
    EACH (member, type->children, type->child_count)
      if (term_differs(*member, type->children[0]))
        return false;
    type = type->children[0];
  }
  while (term_is(type, LT_ARRAY))
    type = type->children[0];
  return !llvm_scalar(type) || llvm_is_float(llvm_scalar(type));
}

static bool can_be_atomic(const Term *type) {
  const Term *scalar = llvm_scalar(type);
  uint64_t bits = llvm_bit_count(type);
  if (type->kind == LT_SCALABLE_VECTOR)
    return false;
  if (scalar->kind == LT_POINTER)
    return true;
  return (scalar->kind == LT_INTEGER || llvm_is_float(scalar)) && bits >= 8 && !(bits & (bits - 1));
}

static bool lists_constructors(const Term *type) {
  const Term *entry = type->kind == LT_ARRAY ? type->children[0] : type;
  if (!term_is_certain(entry) || (type->kind == LT_ARRAY && !llvm_size(type)))
    return true;
  return type->kind == LT_ARRAY && entry->kind == LT_STRUCT && entry->child_count == 3 &&
         is_integer_of(entry->children[0], 32) && entry->children[1]->kind == LT_POINTER &&
         entry->children[2]->kind == LT_POINTER;
}

static bool holds_for_one(Rule rule, const Term *type) {
  const Term *scalar = llvm_scalar(type);
  switch (rule) {
  case RULE_INTEGER:
  case RULE_INTEGER_CONSTANT:
  case RULE_FOR_INTEGER:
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
  case RULE_FOR_POINTER:
    return type->kind == LT_POINTER;
  case RULE_POINTERS:
  case RULE_FOR_POINTERS:
    return scalar->kind == LT_POINTER;
  case RULE_VECTOR:
    return llvm_is_vector(type);
  case RULE_MASK:
    return llvm_is_vector(type) && is_integer_of(scalar, 32);
  case RULE_SIZED:
  case RULE_INITIALISED:
    return !llvm_is_unsized(type);
  case RULE_ELEMENT:
    return type->kind == LT_INTEGER || type->kind == LT_POINTER || type->kind == LT_TARGET ||
           llvm_is_float(type);
  case RULE_MEMBER:
    return is_value_type(type) && type->kind != LT_LABEL && type->kind != LT_METADATA &&
           type->kind != LT_TOKEN;
  case RULE_RESULT:
    return type->kind != LT_FUNCTION && type->kind != LT_LABEL && type->kind != LT_METADATA;
  case RULE_FLOAT_CONSTANT:
    return llvm_is_float(type);
  case RULE_NONE_CONSTANT:
    return type->kind == LT_TOKEN;
  case RULE_ZERO_CONSTANT:
    return is_value_type(type) && type->kind != LT_LABEL &&
           !(type->kind == LT_STRUCT && llvm_size(type) & STRUCT_OPAQUE);
  case RULE_ARRAY:
    return type->kind == LT_ARRAY;
  case RULE_SCALAR:
    return type->kind == LT_INTEGER || type->kind == LT_POINTER || llvm_is_float(type);
  case RULE_ATOMIC:
    return can_be_atomic(type);
  case RULE_EXCHANGED:
    return type->kind == LT_INTEGER || type->kind == LT_POINTER;
  case RULE_INDEXED:
    return !llvm_is_unsized(type) && !(type->kind == LT_STRUCT && llvm_is_scalable(type));
  case RULE_MERGED:
    return is_value_type(type) && type->kind != LT_TOKEN;
  case RULE_FAST_MATH:
  case RULE_FOR_FLOATS:
    return holds_floats(type);
  case RULE_ORDINARY:
    return type->kind != LT_TOKEN && type->kind != LT_X86_AMX;
  case RULE_GLOBAL:
    return type->kind != LT_X86_AMX && !llvm_is_scalable(type);
  case RULE_APPENDED:
    return type->kind == LT_ARRAY;
  case RULE_CONSTRUCTORS:
    return lists_constructors(type);
  case RULE_USED:
    return type->kind == LT_ARRAY && (!type->children[0] || type->children[0]->kind == LT_POINTER);
  default:
    return is_value_type(type);
  }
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
  return llvm_bit_count(from) && llvm_bit_count(from) == llvm_bit_count(to) &&
         (from->kind == LT_SCALABLE_VECTOR) == (to->kind == LT_SCALABLE_VECTOR);
}

static bool allows_scalar_cast(Opcode cast, const Term *from, const Term *to) {
  bool integers = from->kind == LT_INTEGER && to->kind == LT_INTEGER;
  bool floats = llvm_is_float(from) && llvm_is_float(to);
  switch (cast) {
  case LL_TRUNC:
    return integers && llvm_bit_count(from) > llvm_bit_count(to);
  case LL_ZEXT:
  case LL_SEXT:
    return integers && llvm_bit_count(from) < llvm_bit_count(to);
  case LL_FPTRUNC:
    return floats && llvm_bit_count(from) > llvm_bit_count(to);
  case LL_FPEXT:
    return floats && llvm_bit_count(from) < llvm_bit_count(to);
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
           (!llvm_is_vector(first) || llvm_same_shape(first, second));
  case RULE_MEMBER_PATH:
    return !term_is_certain(first) || llvm_find_member(first, second);
  case RULE_ADDRESS_PATH:
    return is_address_path(first, second);
  case RULE_FOR_RANGE:
    return !term_differs(llvm_scalar(first), second);
  case RULE_RETURNED:
    return !term_differs(first, second) || (llvm_is_vector(first) && llvm_is_vector(second) &&
                                            llvm_bit_count(first) == llvm_bit_count(second));
  case RULE_CAST + LL_BITCAST:
    return allows_bitcast(first, second);
  default:
    return llvm_same_shape(first, second) &&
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
  return rule == RULE_VALUE || rule == RULE_MEMBER || rule == RULE_RESULT || rule == RULE_MERGED ||
         rule == RULE_ORDINARY || rule == RULE_FOR_VALUE ||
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
    [RULE_ARRAY] = {DIAG_TYPE_CONSTRAINT, "expected an array, found '$1'"},
    [RULE_SCALAR] = {DIAG_TYPE_CONSTRAINT, "expected a number or a pointer, found '$1'"},
    [RULE_ATOMIC] = {DIAG_TYPE_CONSTRAINT, "an atomic access is of a pointer, or of numbers with "
                                           "8, 16, 32 or more bits, not of '$1'"},
    [RULE_EXCHANGED] = {DIAG_TYPE_CONSTRAINT, "expected an integer or a pointer, found '$1'"},
    [RULE_INDEXED] = {DIAG_TYPE_CONSTRAINT, "'$1' has no size"},
    [RULE_MERGED] = {DIAG_INVALID_TYPE, "no choice can be made between values of type '$1'"},
    [RULE_FAST_MATH] = {DIAG_TYPE_CONSTRAINT,
                        "a fast-math flag needs a floating-point result, not '$1'"},
    [RULE_ORDINARY] = {DIAG_INVALID_TYPE, "only an intrinsic can take or return '$1'"},
    [RULE_GLOBAL] = {DIAG_INVALID_TYPE, "a global cannot hold '$1'"},
    [RULE_INITIALISED] = {DIAG_INVALID_TYPE,
                          "'$1' has no size, so the variable must be 'external'"},
    [RULE_APPENDED] = {DIAG_TYPE_CONSTRAINT, "an 'appending' variable is an array, not '$1'"},
    [RULE_CONSTRUCTORS] = {DIAG_TYPE_CONSTRAINT,
                           "expected an array of '{ i32, ptr, ptr }', found '$1'"},
    [RULE_USED] = {DIAG_TYPE_CONSTRAINT, "expected an array of pointers, found '$1'"},
    [RULE_FOR_POINTER] = {DIAG_ATTRIBUTE, "this attribute is for a pointer, not for '$1'"},
    [RULE_FOR_POINTERS] = {DIAG_ATTRIBUTE, "this attribute is for pointers, not for '$1'"},
    [RULE_FOR_INTEGER] = {DIAG_ATTRIBUTE, "this attribute is for an integer, not for '$1'"},
    [RULE_FOR_FLOATS] = {DIAG_ATTRIBUTE,
                         "this attribute is for floating-point numbers, not for '$1'"},
    [RULE_FOR_VALUE] = {DIAG_ATTRIBUTE, "this attribute is for a value, not for '$1'"},
    [RULE_FOR_RANGE] = {DIAG_ATTRIBUTE, "a range of '$2' cannot describe '$1'"},
    [RULE_RETURNED] = {DIAG_ATTRIBUTE, "a parameter of type '$1' cannot be returned as '$2'"},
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
