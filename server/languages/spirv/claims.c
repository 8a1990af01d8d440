#include "languages/spirv/claims.h"

#include "analysis/lookup.h"
#include "ir/walk.h"
#include "verify/checker.h"

static Name claim_name(uint32_t opcode, uint64_t subject) {
  return (hash_combine(subject, opcode) & ~NAME_NUMBERED_BIT) | 1;
}

// Aggregates and pointers may be declared again, to be decorated differently.
static bool must_be_unique(const Op *op) {
  return spirv_is_understood(op) &&
         (op->code == SpvOpTypeFunction ||
          (op->code >= SpvOpTypeVoid && op->code <= SpvOpTypeSampledImage));
}

static Name type_claim(const Op *op, const Ref *refs, uint32_t ref_count) {
  uint64_t hash = term_hash(op->facts);
  EACH (ref, refs, ref_count)
    hash = hash_combine(hash, ref->name);
  return claim_name(op->code, hash);
}

static Name claim_of(const Op *op, const Ref *refs, uint32_t ref_count) {
  if (op->code == SpvOpCapability)
    return claim_name(op->code, (uint64_t)spirv_literal(op, 0));
  if (op->code == SpvOpExtension)
    return claim_name(op->code, hash_str(spirv_literal_text(op)));
  if (ref_count > 0 && (op->code == SpvOpEntryPoint || op->code == SpvOpTypeForwardPointer))
    return claim_name(op->code, refs[0].name);
  if (ref_count > 1 && op->code == SpvOpConditionalEntryPointINTEL)
    return claim_name(SpvOpEntryPoint, refs[1].name);
  return must_be_unique(op) ? type_claim(op, refs, ref_count) : 0;
}

void spirv_add_claim(Builder *builder, const Op *op) {
  uint32_t count;
  const Ref *refs = build_refs(builder, &count);
  Name name = claim_of(op, refs, count);
  if (!name)
    return;
  const Def *result = build_defs(builder, &count);
  const Term *type = result ? result->type : NULL;
  Span end = {op->span.end, op->span.end};
  Op *holder = build_op(builder);
  holder->span = holder->name = end;
  holder->flags = OP_HIDDEN | OP_TRIVIA;
  build_def(builder, NAME_LITERAL, name, end, type)->flags =
      DEF_GLOBAL | DEF_IMPLICIT | DEF_REPEATABLE;
}

static const Def *first_claim(Checker *checker, const Op *asking, Name name) {
  // This also makes the check depend on the name, but does not find one that is claimed twice.
  const Def *only = check_global(checker, name);
  if (only)
    return only;
  const Binding *binding = lookup_name(region_root(op_region(asking)), NAME_ANY, name);
  return binding ? binding->defs : NULL;
}

bool spirv_is_entry_point(Checker *checker, const Op *asking, Name function) {
  return first_claim(checker, asking, claim_name(SpvOpEntryPoint, function));
}

bool spirv_has_capability(Checker *checker, const Op *asking, uint32_t capability) {
  return first_claim(checker, asking, claim_name(SpvOpCapability, capability));
}

bool spirv_has_extension(Checker *checker, const Op *asking, Str name) {
  return first_claim(checker, asking, claim_name(SpvOpExtension, hash_str(name)));
}

bool spirv_is_declared_ahead(Checker *checker, const Op *asking, Name pointer_type) {
  return first_claim(checker, asking, claim_name(SpvOpTypeForwardPointer, pointer_type));
}

const Term *spirv_repeated_type(Checker *checker, const Op *declaration) {
  if (!must_be_unique(declaration))
    return NULL;
  const Def *first = first_claim(
      checker, declaration, type_claim(declaration, declaration->refs, declaration->ref_count));
  return first && !term_equal(first->type, declaration->defs->type) ? first->type : NULL;
}
