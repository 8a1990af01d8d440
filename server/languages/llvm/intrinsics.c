#include "languages/llvm/intrinsics.h"

#include "languages/llvm/llvm.h"

// The index of the first intrinsic whose name, cut to the size of `prefix`, is not below it; or is
// above it, if `after`.
static uint32_t bound(Str prefix, bool after) {
  uint32_t low = 0;
  uint32_t high = LLVM_INTRINSIC_COUNT;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    int order = strncmp(intrinsic_name(&LLVM_INTRINSICS[middle]), prefix.data, prefix.size);
    if (order < 0 || (after && order == 0))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const Intrinsic *intrinsics_starting_with(Str prefix, uint32_t *count) {
  uint32_t first = bound(prefix, false);
  *count = bound(prefix, true) - first;
  return &LLVM_INTRINSICS[first];
}

// Without its last dot and what follows.
static Str shortened(Str name) {
  while (name.size && name.data[--name.size] != '.') {
  }
  return name;
}

const Intrinsic *intrinsic_named(Str name) {
  enum { LONGEST_NAME = 128 };
  Str stem = name.size > LONGEST_NAME ? shortened((Str){name.data, LONGEST_NAME}) : name;
  for (; stem.size > strlen("llvm"); stem = shortened(stem)) {
    uint32_t index = bound(stem, false);
    const Intrinsic *found = &LLVM_INTRINSICS[index];
    if (index < LLVM_INTRINSIC_COUNT && str_is(stem, intrinsic_name(found)))
      return stem.size == name.size || intrinsic_signature(found)->overload_count ? found : NULL;
  }
  return NULL;
}

// Whether a part of a name may stand for a type, as `i32`, `v4f32` and `p0` do.
static bool is_type_suffix(Str part) {
  static const char *const STARTS[] = {".i", ".f", ".bf", ".p", ".v", ".nxv"};
  EACH (start, STARTS, COUNT_OF(STARTS)) {
    size_t size = strlen(*start);
    if (str_starts_with(part, *start) && part.size > size && part.data[size] >= '0' &&
        part.data[size] <= '9')
      return true;
  }
  return false;
}

const Intrinsic *intrinsic_nearest(Str name) {
  enum { SHORT_NAME = sizeof "llvm.abcde" };
  Str stem = name;
  while (is_type_suffix(str_from(stem, shortened(stem).size)))
    stem = shortened(stem);
  const Intrinsic *nearest = NULL;
  unsigned limit = stem.size < SHORT_NAME ? 1 : 2;
  EACH (intrinsic, LLVM_INTRINSICS, LLVM_INTRINSIC_COUNT) {
    Str written = intrinsic_signature(intrinsic)->overload_count ? stem : name;
    unsigned distance = str_distance(written, str_of(intrinsic_name(intrinsic)), limit);
    if (distance > limit)
      continue;
    nearest = intrinsic;
    if (distance <= 1)
      break;
    limit = distance - 1;
  }
  return nearest;
}

const Term *pattern_fixed_type(TermPool *pool, const TypePattern *pattern) {
  if (pattern->kind == LT_TARGET)
    return term_make(pool, &(Term){.kind = LT_TARGET, .text = STR("\"aarch64.svcount\"")});
  const Term *scalar = llvm_type(pool, pattern->kind, pattern->number, NULL);
  if (pattern->form != PATTERN_VECTOR && pattern->form != PATTERN_SCALABLE)
    return scalar;
  unsigned kind = pattern->form == PATTERN_VECTOR ? LT_VECTOR : LT_SCALABLE_VECTOR;
  return llvm_type(pool, kind, pattern->length, scalar);
}

void pattern_print(const TypePattern *pattern, Buffer *out) {
  // `T` is the overload, `$` the type that the pattern states, and `#` its length.
  static const char *const TEXTS[] = {
      [PATTERN_UNKNOWN] = "?",
      [PATTERN_SCALAR] = "$",
      [PATTERN_VECTOR] = "$",
      [PATTERN_SCALABLE] = "$",
      [PATTERN_ANY] = "T",
      [PATTERN_ANY_INTEGER] = "T: integer",
      [PATTERN_ANY_FLOAT] = "T: floating-point",
      [PATTERN_ANY_VECTOR] = "T: vector",
      [PATTERN_ANY_POINTER] = "T: pointer",
      [PATTERN_SAME] = "T",
      [PATTERN_WIDER] = "widened T",
      [PATTERN_NARROWER] = "narrowed T",
      [PATTERN_ELEMENT] = "element of T",
      [PATTERN_HALVES] = "T with halved elements",
      [PATTERN_QUARTERS] = "T with quartered elements",
      [PATTERN_AS_INTEGERS] = "T as integers",
      [PATTERN_POINTERS] = "pointers shaped like T",
      [PATTERN_PART] = "1/# of T",
      [PATTERN_SHAPED] = "$ shaped like T",
      [PATTERN_SHAPED_ELEMENT] = "elements shaped like T",
  };
  TermPool pool = {0};
  for (const char *at = TEXTS[pattern->form]; *at; at++) {
    if (*at == 'T')
      buffer_format(out, "T%u", pattern->overload);
    else if (*at == '#')
      buffer_format(out, "%u", pattern->length);
    else if (*at == '$')
      term_print(&LLVM_LANGUAGE, pattern_fixed_type(&pool, pattern), out);
    else
      buffer_add_char(out, *at);
  }
  buffer_add_string(out, pattern->immediate ? " immarg" : "");
  term_pool_free(&pool);
}

static void print_patterns(const Intrinsic *intrinsic, uint32_t first, uint32_t count,
                           Buffer *out) {
  for (uint32_t i = 0; i < count; i++) {
    buffer_add_string(out, i ? ", " : "");
    pattern_print(intrinsic_pattern(intrinsic, first + i), out);
  }
}

void intrinsic_print(const Intrinsic *intrinsic, Buffer *out) {
  const IntrinsicSignature *signature = intrinsic_signature(intrinsic);
  uint32_t results = signature->result_count;
  buffer_add_string(out, results > 1 ? "{ " : results ? "" : "void");
  print_patterns(intrinsic, 0, results, out);
  buffer_format(out, "%s @%s(", results > 1 ? " }" : "", intrinsic_name(intrinsic));
  print_patterns(intrinsic, results, signature->parameter_count, out);
  if (signature->variadic)
    buffer_add_string(out, signature->parameter_count ? ", ..." : "...");
  buffer_add_char(out, ')');
}
