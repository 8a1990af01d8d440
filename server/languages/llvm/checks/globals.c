// What aliases and ifuncs may stand for, and types that contain themselves.

#include "languages/llvm/checks/checks.h"

// Aliases may form a cycle, and types may nest to an exponential size.
enum { LONGEST_CHAIN = 64, MOST_MEMBERS = 256 };

static const Op *global_named(Checker *checker, Name name) {
  const Def *def = check_global(checker, name);
  return def && llvm_is_trusted(def->op) ? def->op : NULL;
}

// What an alias stands for in the end, or the operation itself. NULL if that is not known. Stops
// at `start`.
static const Op *final_target(Checker *checker, const Op *op, const Op *start) {
  for (int i = 0; op && op != start && llvm_has_fact(op, LLVM_ALIAS); i++)
    op = i < LONGEST_CHAIN ? global_named(checker, llvm_traits(op).link) : NULL;
  return op;
}

static const char *alias_fault(Checker *checker, const Op *op, const Op *target) {
  Traits traits = llvm_traits(target);
  bool is_available = llvm_traits(op).linkage == LINKAGE_AVAILABLE;
  if (is_available != (traits.linkage == LINKAGE_AVAILABLE))
    return "an alias is 'available_externally' just if what it stands for is";
  if (!(traits.flags & LLVM_DEFINED))
    return "an alias stands for a definition, not a declaration";
  if (final_target(checker, target, op) == op)
    return "this alias stands for itself";
  if (traits.flags & LLVM_ALIAS && traits.linkage == LINKAGE_REPLACEABLE)
    return "an alias cannot stand for one that is 'weak' or 'linkonce'";
  return NULL;
}

static const char *resolver_fault(Checker *checker, const Op *op, const Op *target) {
  const Op *resolver = final_target(checker, target, op);
  if (!resolver)
    return NULL;
  if (resolver->code != LL_FUNCTION || !llvm_has_fact(resolver, LLVM_DEFINED) ||
      llvm_traits(resolver).linkage == LINKAGE_AVAILABLE)
    return "the resolver of an ifunc is a function that this module defines";
  const Term *result = check_resolve(checker, term_child(llvm_subject(resolver), 0));
  return result && result->kind != LT_POINTER ? "the resolver of an ifunc returns a pointer" : NULL;
}

void llvm_check_global(Checker *checker, const Op *op) {
  if (!llvm_has_fact(op, LLVM_ALIAS | LLVM_IFUNC))
    return;
  EACH (ref, op->refs, op->ref_count) {
    const Op *target = ref->kind == NAME_SYMBOL ? llvm_definer(ref) : NULL;
    if (!target || (target->code != LL_FUNCTION && target->code != LL_GLOBAL))
      continue;
    const char *fault =
        (llvm_has_fact(op, LLVM_ALIAS) ? alias_fault : resolver_fault)(checker, op, target);
    if (fault) {
      check_report(checker, DIAG_OPERATION_RULE, ref->span, "%s", fault);
      return;
    }
  }
}

static bool holds_by_value(Checker *checker, const Term *type, Name name, unsigned *budget) {
  if (!type || !(type->flags & TERM_UNRESOLVED) || !*budget)
    return false;
  --*budget;
  if (type->kind == TERM_ALIAS) {
    Name held = (Name)type->numbers[0];
    const Binding *binding = held == name ? NULL : check_alias(checker, held);
    if (!binding || binding->defs->next)
      return held == name;
    return holds_by_value(checker, binding->defs->type, name, budget);
  }
  EACH (member, type->children,
        type->kind == LT_STRUCT || type->kind == LT_ARRAY ? type->child_count : 0)
    if (holds_by_value(checker, *member, name, budget))
      return true;
  return false;
}

void llvm_check_type_definition(Checker *checker, const Op *op) {
  if (holds_by_value(checker, op->defs->type, op->defs->name, &(unsigned){MOST_MEMBERS}))
    check_report(checker, DIAG_INVALID_TYPE, op->defs->span, "this type contains itself");
}
