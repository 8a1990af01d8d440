// Matches the type of a call with the signature of its intrinsic.

#include "languages/llvm/checks/intrinsic_call.h"

typedef struct {
  TermPool *pool;
  const Term *overloads[INTRINSIC_MOST_OVERLOADS]; // NULL where a type is not known
} Match;

static bool is_overload(const TypePattern *pattern) {
  return pattern->form >= PATTERN_ANY && pattern->form <= PATTERN_ANY_POINTER;
}

// What an overload has to be, if `type` is not that. Else NULL.
static const char *unmet_class(const TypePattern *pattern, const Term *type) {
  switch (pattern->form) {
  case PATTERN_ANY_INTEGER:
    return term_is(llvm_scalar(type), LT_INTEGER) ? NULL : "integers";
  case PATTERN_ANY_FLOAT:
    return llvm_is_float(llvm_scalar(type)) ? NULL : "floating-point numbers";
  case PATTERN_ANY_VECTOR:
    return llvm_is_vector(type) ? NULL : "a vector";
  case PATTERN_ANY_POINTER:
    return type->kind == LT_POINTER ? NULL : "a pointer";
  default:
    return NULL;
  }
}

// A number with `bits` bits of the same sort as `scalar`, or NULL if there is none.
static const Term *resized(TermPool *pool, const Term *scalar, uint64_t bits) {
  if (scalar->kind == LT_INTEGER)
    return bits ? llvm_type(pool, LT_INTEGER, (int64_t)bits, NULL) : NULL;
  unsigned kind = bits == 16 ? LT_HALF : bits == 32 ? LT_FLOAT : bits == 64 ? LT_DOUBLE : 0;
  return kind && llvm_is_float(scalar) ? llvm_type(pool, kind, 0, NULL) : NULL;
}

static const Term *vector_like(TermPool *pool, const Term *vector, int64_t length,
                               const Term *element) {
  return element ? llvm_type(pool, vector->kind, length, element) : NULL;
}

// The one type that fits, or NULL if that is not known. `found` is what the call has there.
static const Term *derived_type(Match *match, const TypePattern *pattern, const Term *found) {
  TermPool *pool = match->pool;
  const Term *source = match->overloads[pattern->overload];
  if (!source)
    return NULL;
  const Term *scalar = llvm_scalar(source);
  uint64_t bits = llvm_bit_count(scalar);
  int64_t length = llvm_is_vector(source) ? llvm_size(source) : 0;
  switch (pattern->form) {
  case PATTERN_SAME:
    return source;
  case PATTERN_WIDER:
    return llvm_shaped_like(pool, source, resized(pool, scalar, bits * 2));
  case PATTERN_NARROWER:
    return llvm_shaped_like(pool, source, resized(pool, scalar, bits / 2));
  case PATTERN_ELEMENT:
    return scalar;
  case PATTERN_AS_INTEGERS:
    return bits ? llvm_shaped_like(pool, source, llvm_type(pool, LT_INTEGER, (int64_t)bits, NULL))
                : NULL;
  case PATTERN_SHAPED:
    return llvm_shaped_like(pool, source, pattern_fixed_type(pool, pattern));
  case PATTERN_SHAPED_ELEMENT:
    return llvm_shaped_like(pool, source, llvm_scalar(match->overloads[pattern->number]));
  case PATTERN_POINTERS:
    found = llvm_scalar(found);
    return llvm_shaped_like(
        pool, source, found->kind == LT_POINTER ? found : llvm_type(pool, LT_POINTER, 0, NULL));
  case PATTERN_HALVES:
    return length ? vector_like(pool, source, length * 2, resized(pool, scalar, bits / 2)) : NULL;
  case PATTERN_QUARTERS:
    return length ? vector_like(pool, source, length * 4, resized(pool, scalar, bits / 4)) : NULL;
  default:
    return length ? vector_like(pool, source, length / pattern->length, scalar) : NULL;
  }
}

// What should stand in the place of `type`, for a message; or NULL if it fits.
static const char *expectation(Checker *checker, Match *match, const TypePattern *pattern,
                               const Term *type) {
  if (!term_is_certain(type) || pattern->form == PATTERN_UNKNOWN)
    return NULL;
  if (is_overload(pattern))
    return unmet_class(pattern, type);
  const Term *expected = pattern->form < PATTERN_ANY ? pattern_fixed_type(match->pool, pattern)
                                                     : derived_type(match, pattern, type);
  // `x86_mmx` is the old spelling of `<1 x i64>`.
  if (!term_differs(type, expected) || (type->kind == LT_X86_MMX && llvm_bit_count(expected) == 64))
    return NULL;
  return check_format(checker, "'%s'", check_show(checker, expected));
}

// Of the results and then the parameters.
static const Term *type_at(const IntrinsicCall *call, uint32_t slot) {
  uint32_t results = intrinsic_signature(call->intrinsic)->result_count;
  if (slot >= results)
    return call_type(call, slot - results);
  return results > 1 ? term_child(call_result(call), slot) : call_result(call);
}

static bool report_form(const IntrinsicCall *call, const char *what) {
  Buffer form = {0};
  intrinsic_print(call->intrinsic, &form);
  check_report(call->checker, DIAG_CALL_SIGNATURE, call->callee, "%s; the intrinsic is '%s'", what,
               form.data);
  buffer_free(&form);
  return false;
}

static bool has_result_shape(const IntrinsicCall *call) {
  uint32_t results = intrinsic_signature(call->intrinsic)->result_count;
  const Term *result = call_result(call);
  if (!result || results == 1)
    return true;
  if (!results)
    return result->kind == LT_VOID;
  return result->kind == LT_STRUCT && result->child_count == results;
}

static bool has_shape(const IntrinsicCall *call) {
  const IntrinsicSignature *signature = intrinsic_signature(call->intrinsic);
  uint32_t count = call->signature->child_count - 1 - (call->dropped != UINT32_MAX);
  if (signature->variadic != (llvm_size(call->signature) != 0))
    return report_form(call, signature->variadic ? "the call must spell out a type with '...'"
                                                 : "the type of the call cannot have '...'");
  if (count != signature->parameter_count)
    return report_form(call, check_format(call->checker, "expected %u argument%s, found %u",
                                          signature->parameter_count,
                                          signature->parameter_count == 1 ? "" : "s", count));
  return has_result_shape(call) || report_form(call, "this call has the wrong result");
}

static bool fits_slot(const IntrinsicCall *call, Match *match, uint32_t slot) {
  Checker *checker = call->checker;
  const Term *type = type_at(call, slot);
  const char *expected =
      expectation(checker, match, intrinsic_pattern(call->intrinsic, slot), type);
  if (!expected)
    return true;
  uint32_t results = intrinsic_signature(call->intrinsic)->result_count;
  const Ref *argument = slot < results ? NULL : call_ref(call, slot - results);
  check_report(checker, DIAG_CALL_SIGNATURE, argument ? argument->span : call->callee,
               "'%s' %s %s here, not '%s'", intrinsic_name(call->intrinsic),
               slot < results ? "returns" : "takes", expected, check_show(checker, type));
  return false;
}

bool llvm_match_signature(const IntrinsicCall *call) {
  const IntrinsicSignature *signature = intrinsic_signature(call->intrinsic);
  uint64_t key = hash_combine(call->signature->hash, (uintptr_t)call->intrinsic);
  if (check_is_known_valid(call->checker, key))
    return true;
  if (!has_shape(call))
    return false;
  Match match = {.pool = check_terms(call->checker)};
  uint32_t slots = signature->result_count + signature->parameter_count;
  // A type may follow from one that comes later.
  for (uint32_t slot = 0; slot < slots; slot++) {
    const TypePattern *pattern = intrinsic_pattern(call->intrinsic, slot);
    if (is_overload(pattern) && !fits_slot(call, &match, slot))
      return false;
    if (is_overload(pattern) && term_is_certain(type_at(call, slot)))
      match.overloads[pattern->overload] = type_at(call, slot);
  }
  for (uint32_t slot = 0; slot < slots; slot++)
    if (!fits_slot(call, &match, slot))
      return false;
  check_note_valid(call->checker, key);
  return true;
}
