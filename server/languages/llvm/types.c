#include "languages/llvm/types.h"

#include "analysis/aliases.h"

#include <inttypes.h>

// The number of a TERM_DERIVED.
enum { DERIVE_SHAPED, DERIVE_ELEMENT, DERIVE_MEMBER };

const Term *llvm_type(TermPool *pool, unsigned kind, int64_t number, const Term *child) {
  return term_make(pool, &(Term){.kind = kind,
                                 .numbers = &number,
                                 .number_count = 1,
                                 .children = &child,
                                 .child_count = kind >= LT_ARRAY});
}

const Term *llvm_struct(TermPool *pool, Str name, unsigned flags, const Term *const *members,
                        uint32_t count) {
  int64_t number = flags;
  return term_make(pool, &(Term){.kind = LT_STRUCT,
                                 .text = name,
                                 .numbers = &number,
                                 .number_count = 1,
                                 .children = members,
                                 .child_count = count});
}

// Named structs can nest to an exponential size, so only so many members are looked at.
enum { MOST_MEMBERS = 64 };

static bool holds_scalable(const Term *type, unsigned *budget) {
  if (!term_is(type, LT_STRUCT) && !term_is(type, LT_ARRAY))
    return term_is(type, LT_SCALABLE_VECTOR);
  for (uint32_t i = 0; i < type->child_count && *budget; i++) {
    --*budget;
    if (holds_scalable(type->children[i], budget))
      return true;
  }
  return false;
}

bool llvm_is_scalable(const Term *type) {
  return holds_scalable(type, &(unsigned){MOST_MEMBERS});
}

// A struct with a scalable vector has a size only if all of its members are alike.
static bool mixes_scalable(const Term *type) {
  const Term *first = term_child(type, 0);
  bool scalable = false;
  bool mixed = false;
  for (uint32_t i = 0; i < type->child_count && i < MOST_MEMBERS; i++) {
    scalable |= term_is(type->children[i], LT_SCALABLE_VECTOR);
    mixed |= term_differs(first, type->children[i]);
  }
  return scalable && mixed;
}

static bool holds_unsized(const Term *type, unsigned *budget) {
  if (!type || !*budget)
    return false;
  --*budget;
  if (type->kind == LT_STRUCT && (llvm_size(type) & STRUCT_OPAQUE || mixes_scalable(type)))
    return true;
  if (type->kind != LT_STRUCT && type->kind != LT_ARRAY)
    return (type->kind >= LT_VOID && type->kind <= LT_TOKEN) || type->kind == LT_FUNCTION;
  for (uint32_t i = 0; i < type->child_count && *budget; i++)
    if (holds_unsized(type->children[i], budget))
      return true;
  return false;
}

bool llvm_is_unsized(const Term *type) {
  return holds_unsized(type, &(unsigned){MOST_MEMBERS});
}

bool llvm_same_shape(const Term *a, const Term *b) {
  if (!llvm_is_vector(a) || !llvm_is_vector(b))
    return llvm_is_vector(a) == llvm_is_vector(b);
  return a->kind == b->kind && llvm_size(a) == llvm_size(b);
}

uint64_t llvm_bit_count(const Term *type) {
  static const uint16_t BITS[] = {[LT_X86_AMX] = 8192, [LT_X86_MMX] = 64, [LT_HALF] = 16,
                                  [LT_BFLOAT] = 16,    [LT_FLOAT] = 32,   [LT_DOUBLE] = 64,
                                  [LT_X86_FP80] = 80,  [LT_FP128] = 128,  [LT_PPC_FP128] = 128};
  if (llvm_is_vector(type))
    return (uint64_t)llvm_size(type) * llvm_bit_count(type->children[0]);
  if (type->kind == LT_INTEGER)
    return (uint64_t)llvm_size(type);
  return type->kind < LT_INTEGER ? BITS[type->kind] : 0;
}

static const Term *derived(TermPool *pool, int64_t how, const Term *first, const Term *second) {
  const Term *children[] = {first, second};
  return term_make(pool, &(Term){.kind = TERM_DERIVED,
                                 .numbers = &how,
                                 .number_count = 1,
                                 .children = children,
                                 .child_count = second ? 2 : 1});
}

static bool is_pending(const Term *type) {
  return term_is(type, TERM_ALIAS) || term_is(type, TERM_DERIVED);
}

const Term *llvm_shaped_like(TermPool *pool, const Term *shape, const Term *scalar) {
  if (!shape || !scalar)
    return NULL;
  if (is_pending(shape))
    return derived(pool, DERIVE_SHAPED, shape, scalar);
  return llvm_is_vector(shape) ? llvm_type(pool, shape->kind, llvm_size(shape), scalar) : scalar;
}

const Term *llvm_element_of(TermPool *pool, const Term *vector) {
  if (is_pending(vector))
    return derived(pool, DERIVE_ELEMENT, vector, NULL);
  return llvm_is_vector(vector) ? vector->children[0] : NULL;
}

const Term *llvm_find_member(const Term *aggregate, const Term *indices) {
  EACH (index, indices->numbers, indices->number_count) {
    if (term_is(aggregate, LT_STRUCT) && (uint64_t)*index < aggregate->child_count)
      aggregate = aggregate->children[*index];
    else if (term_is(aggregate, LT_ARRAY) && (uint64_t)*index < (uint64_t)llvm_size(aggregate))
      aggregate = aggregate->children[0];
    else
      return NULL;
  }
  return aggregate;
}

const Term *llvm_member_of(TermPool *pool, const Term *aggregate, const Term *indices) {
  if (!aggregate || !indices)
    return NULL;
  const Term *member = llvm_find_member(aggregate, indices);
  if (!member && aggregate->flags & TERM_UNRESOLVED)
    return derived(pool, DERIVE_MEMBER, aggregate, indices);
  return member;
}

const Term *llvm_derive(Resolver *resolver, const Term *derived) {
  TermPool *pool = resolver_terms(resolver);
  const Term *first = term_child(derived, 0);
  const Term *second = term_child(derived, 1);
  switch (derived->numbers[0]) {
  case DERIVE_SHAPED:
    return llvm_shaped_like(pool, first, second);
  case DERIVE_ELEMENT:
    return llvm_element_of(pool, first);
  default:
    return llvm_member_of(pool, first, second);
  }
}

static void print_children(const Language *language, const Term *term, uint32_t first,
                           Buffer *out) {
  for (uint32_t i = first; i < term->child_count && out->size <= TERM_PRINT_LIMIT; i++) {
    buffer_add_string(out, i > first ? ", " : "");
    term_print(language, term->children[i], out);
  }
}

void llvm_print_members(const Language *language, const Term *type, Buffer *out) {
  if (llvm_size(type) & STRUCT_OPAQUE) {
    buffer_add_string(out, "opaque");
    return;
  }
  bool packed = llvm_size(type) & STRUCT_PACKED;
  const char *blank = type->child_count ? " " : "";
  buffer_format(out, "%s{%s", packed ? "<" : "", blank);
  print_children(language, type, 0, out);
  buffer_format(out, "%s}%s", blank, packed ? ">" : "");
}

static void print_sequence(const Language *language, const Term *type, Buffer *out) {
  buffer_format(out, "%s%s%" PRIu64 " x ", type->kind == LT_ARRAY ? "[" : "<",
                type->kind == LT_SCALABLE_VECTOR ? "vscale x " : "", (uint64_t)llvm_size(type));
  term_print(language, type->children[0], out);
  buffer_add_char(out, type->kind == LT_ARRAY ? ']' : '>');
}

static void print_function(const Language *language, const Term *type, Buffer *out) {
  term_print(language, type->children[0], out);
  buffer_add_string(out, " (");
  print_children(language, type, 1, out);
  if (llvm_size(type))
    buffer_add_string(out, type->child_count > 1 ? ", ..." : "...");
  buffer_add_char(out, ')');
}

static void print_target(const Language *language, const Term *type, Buffer *out) {
  buffer_format(out, "target(%.*s%s", STR_ARG(type->text), type->child_count ? ", " : "");
  print_children(language, type, 0, out);
  EACH (number, type->numbers, type->number_count)
    buffer_format(out, ", %" PRId64, *number);
  buffer_add_char(out, ')');
}

void llvm_print_term(const Language *language, const Term *term, Buffer *out) {
  static const char *const NAMES[] = {
      [LT_VOID] = "void",          [LT_LABEL] = "label",       [LT_METADATA] = "metadata",
      [LT_TOKEN] = "token",        [LT_X86_AMX] = "x86_amx",   [LT_X86_MMX] = "x86_mmx",
      [LT_HALF] = "half",          [LT_BFLOAT] = "bfloat",     [LT_FLOAT] = "float",
      [LT_DOUBLE] = "double",      [LT_X86_FP80] = "x86_fp80", [LT_FP128] = "fp128",
      [LT_PPC_FP128] = "ppc_fp128"};
  if (term->kind >= LT_VOID && term->kind < LT_INTEGER)
    buffer_add_string(out, NAMES[term->kind]);
  else if (term->kind == LT_INTEGER)
    buffer_format(out, "i%" PRId64, llvm_size(term));
  else if (term->kind == LT_POINTER && llvm_size(term))
    buffer_format(out, "ptr addrspace(%" PRId64 ")", llvm_size(term));
  else if (term->kind == LT_POINTER)
    buffer_add_string(out, "ptr");
  else if (term->kind == LT_ARRAY || llvm_is_vector(term))
    print_sequence(language, term, out);
  else if (term->kind == LT_STRUCT && term->text.size)
    buffer_add(out, term->text);
  else if (term->kind == LT_STRUCT)
    llvm_print_members(language, term, out);
  else if (term->kind == LT_FUNCTION)
    print_function(language, term, out);
  else if (term->kind == LT_TARGET)
    print_target(language, term, out);
  else
    buffer_add_char(out, '?');
}
