// Checks of names and of the types that their uses state.

#include "analysis/names.h"

#include "analysis/phis.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "verify/phases.h"

static const struct {
  const char *noun, *with_article;
  const DiagnosticKind *undefined, *redefined;
} KINDS[] = {
    [NAME_VALUE] = {"value", "a value", DIAG_UNDEFINED_VALUE, DIAG_REDEFINED_VALUE},
    [NAME_BLOCK] = {"block", "a block", DIAG_UNDEFINED_BLOCK, DIAG_REDEFINED_BLOCK},
    [NAME_SYMBOL] = {"symbol", "a symbol", DIAG_UNDEFINED_SYMBOL, DIAG_REDEFINED_SYMBOL},
    [NAME_ALIAS] = {"name", "a type or an alias", DIAG_UNDEFINED_ALIAS, DIAG_REDEFINED_ALIAS},
    [NAME_ANY] = {"name", "a name", DIAG_UNDEFINED_VALUE, DIAG_REDEFINED_VALUE},
};

static bool may_be_repeated(const Def *def) {
  const Region *region = def->binding->region;
  if ((def->flags | def->binding->defs->flags) & DEF_REPEATABLE)
    return true;
  if (def->kind == NAME_SYMBOL && !(region->flags & REGION_SYMBOL_TABLE))
    return true;
  // A number that comes twice is out of order somewhere, and is reported there.
  return (region->flags & REGION_NUMBERED && name_is_number(def->name)) ||
         (def->kind == NAME_VALUE && region->cache.state & REGION_NOT_SSA);
}

static const Def *earlier_definition(const Def *def) {
  if (def != def->binding->defs)
    return may_be_repeated(def) ? NULL : def->binding->defs;
  return def->kind == NAME_VALUE && !(def->flags & DEF_GLOBAL) ? def_shadowed(def) : NULL;
}

static void check_def(Checker *checker, const Def *def) {
  if (!def->binding || def->flags & DEF_TENTATIVE)
    return;
  if (def->flags & DEF_MISNUMBERED) {
    check_report(checker, DIAG_NUMBERING, def->span,
                 "'%s' is out of order: unnamed values and blocks are numbered upwards, and this "
                 "number has been passed",
                 check_def_name(checker, def));
    return;
  }
  const Def *earlier = earlier_definition(def);
  if (!earlier)
    return;
  check_report(checker, KINDS[def->kind].redefined, def->span, "redefinition of %s '%s'",
               KINDS[def->kind].noun, check_def_name(checker, def));
  check_relate(checker, earlier->op, earlier->span, "first defined here");
}

// A snapshot of one function or loop leaves out what it is part of.
static bool may_lie_outside_snapshot(const Checker *checker, const Op *op, const Ref *ref) {
  const Region *region = op_region(op);
  if (!(region_root(region)->flags & REGION_IN_LOG) ||
      !checker->analysis->language->partial_snapshots)
    return false;
  if (ref->kind == NAME_SYMBOL)
    return region_enclosing(region, REGION_SYMBOL_TABLE)->flags & REGION_ROOT;
  return ref->kind == NAME_ALIAS || !region_enclosing(region, REGION_FUNCTION);
}

static void report_undefined(Checker *checker, const Op *op, const Ref *ref) {
  if (ref->flags & REF_OPTIONAL || ref_meaning(op, ref).excused ||
      may_lie_outside_snapshot(checker, op, ref))
    return;
  check_report(checker, KINDS[ref->kind].undefined, ref->span, "use of undefined %s '%s'",
               KINDS[ref->kind].noun, check_text(checker, op, ref->span));
}

// An operation's own definition counts only for what is inside its regions.
static bool comes_before(const Def *def, const Op *op) {
  const Op *outer = op_ancestor_in(op, op_region(def->op));
  if (outer)
    return def->op == outer ? outer != op : op_precedes(def->op, outer);
  return def_place(def).start < op_place(op, op->span).start;
}

static void check_stated_type(Checker *checker, const Op *op, const Ref *ref, const Def *def) {
  const Term *written = def_type(def, ref->result);
  if (!ref->type || !written || term_equal(ref->type, written) || op->flags & OP_BROKEN)
    return;
  const Term *stated = check_resolve(checker, ref->type);
  const Term *defined = check_defined_type(checker, ref);
  if (!term_differs(stated, defined))
    return;
  check_report(checker, DIAG_TYPE_MISMATCH, ref->span, "'%s' has type '%s', but is used as '%s'",
               check_text(checker, op, ref->span), check_show(checker, defined),
               check_show(checker, stated));
  check_relate(checker, def->op, def->span, "defined here");
}

// Reports what is wrong with naming `def` here, if anything.
static bool misuses(Checker *checker, const Op *op, const Ref *ref, const Def *def) {
  bool trusted = !(def->op->flags & OP_BROKEN);
  if (trusted && ref->kind != NAME_ANY && ref->kind != def->kind) {
    check_report(checker, DIAG_WRONG_KIND, ref->span, "'%s' is %s, but %s is needed here",
                 check_text(checker, op, ref->span), KINDS[def->kind].with_article,
                 KINDS[ref->kind].with_article);
  } else if (ref->flags & REF_BACKWARD && !comes_before(def, op)) {
    check_report(checker, DIAG_FORWARD_REFERENCE, ref->span, "'%s' is used before it is defined",
                 check_text(checker, op, ref->span));
  } else if (trusted && ref->result >= def->count) {
    check_report(checker, DIAG_RESULT_NUMBER, ref->span,
                 "'%s' has %u result%s, so there is no result #%u",
                 check_text(checker, op, ref->span), def->count, plural(def->count), ref->result);
  } else if (def->kind == NAME_BLOCK && ref->kind == NAME_BLOCK && !(ref->flags & REF_UNORDERED) &&
             op_region(def->op) != op_region(op) && !(op_region(op)->flags & REGION_DAMAGED)) {
    check_report(checker, DIAG_UNDEFINED_BLOCK, ref->span, "block '%s' is in another function",
                 check_text(checker, op, ref->span));
  } else {
    return false;
  }
  check_relate(checker, def->op, def->span, "defined here");
  return true;
}

static void check_ref(Checker *checker, const Op *op, const Ref *ref) {
  if (ref->kind == NAME_LITERAL)
    return;
  if (!ref->binding) {
    report_undefined(checker, op, ref);
    return;
  }
  const Def *def = ref_target(ref);
  // What a broken statement means by a name, or an optional one stands for, is not known.
  if (!def || op->flags & OP_BROKEN || (ref->flags & REF_OPTIONAL && ref->kind != def->kind))
    return;
  if (!misuses(checker, op, ref, def) && ref->result < def->count)
    check_stated_type(checker, op, ref, def);
}

void check_names(Checker *checker, const Op *op) {
  EACH (def, op->defs, op->def_count)
    check_def(checker, def);
  EACH (ref, op->refs, op->ref_count)
    check_ref(checker, op, ref);
}

static void check_argument(Checker *checker, const Op *op, const Ref *passed, const Def *argument) {
  const Term *wanted = check_resolve(checker, argument->type);
  const Term *given =
      passed->type ? check_resolve(checker, passed->type) : check_defined_type(checker, passed);
  if (!term_differs(wanted, given))
    return;
  check_report(checker, DIAG_SUCCESSOR_ARGUMENTS, passed->span,
               "'%s' has type '%s', but the block's argument has type '%s'",
               check_text(checker, op, passed->span), check_show(checker, given),
               check_show(checker, wanted));
  check_relate(checker, argument->op, argument->span, "the block's argument");
}

static void check_edge(Checker *checker, const Op *op, const Ref *edge, const Def *block) {
  const Op *label = block->op;
  uint32_t wanted = label->def_count - 1;
  uint32_t given = edge_argument_count(op, edge);
  if (wanted != given) {
    check_report(checker, DIAG_SUCCESSOR_ARGUMENTS, edge->span,
                 "block '%s' takes %u argument%s, but the branch passes %u",
                 check_text(checker, op, edge->span), wanted, plural(wanted), given);
    check_relate(checker, label, block->span, "the block");
    return;
  }
  const Ref *passed = edge;
  EACH (argument, label->defs, label->def_count)
    if (argument != block)
      check_argument(checker, op, passed = edge_next_argument(op, passed), argument);
}

void check_successor_arguments(Checker *checker, const Op *op) {
  if (op->flags & OP_BROKEN || check_has_error(checker))
    return;
  EACH (ref, op->refs, op->ref_count) {
    const Def *block =
        (ref->flags & (REF_EDGE | REF_OPAQUE_EDGE)) == REF_EDGE ? ref_target(ref) : NULL;
    if (block && block->kind == NAME_BLOCK &&
        (block->op->flags & (OP_LABEL | OP_BROKEN)) == OP_LABEL)
      check_edge(checker, op, ref, block);
  }
}
