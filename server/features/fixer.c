// What the fixes share: how they are proposed, spelled and placed.
#include "features/fixer.h"

#include "analysis/aliases.h"
#include "analysis/flow.h"
#include "analysis/phis.h"
#include "ir/place.h"
#include "ir/walk.h"

#include <ctype.h>

enum { MOST_NAME_ATTEMPTS = 200 };

void fixer_propose_all(Fixer *fixer, Edits edits, const char *title) {
  edits_settle(&edits, fixer->arena);
  if (edits.count == 0) {
    vec_free(&edits);
    return;
  }
  edits_fit(&edits, fixer->text, fixer->arena);
  vec_push(fixer->out, (Fix){.title = title, .edits = edits, .problem = fixer->problem});
}

void fixer_propose(Fixer *fixer, Edit edit, const char *title) {
  Edits edits = {0};
  vec_push(&edits, edit);
  fixer_propose_all(fixer, edits, title);
}

const char *fixer_def_text(const Fixer *fixer, const Def *def) {
  Buffer text = {0};
  def_print(fixer->language, def, &text);
  return keep_in_arena(fixer->arena, &text);
}

Edit fixer_replacing_ref(const Fixer *fixer, const Op *op, const Ref *ref, const char *name) {
  return (Edit){with_result_number(fixer->text, op_place(op, ref->span)), name};
}

const char *fixer_ref_text(const Fixer *fixer, const Op *op, const Ref *ref) {
  Span place = with_result_number(fixer->text, op_place(op, ref->span));
  return text_in_arena(fixer->text, place, UINT32_MAX, fixer->arena).data;
}

const char *fixer_type_text(const Fixer *fixer, const Op *op, const Term *type) {
  if (!term_is_certain(analysis_resolve(fixer->analysis, op, type)))
    return NULL;
  Buffer text = {0};
  term_print(fixer->language, type_to_show(fixer->analysis, op, type), &text);
  bool is_whole = text.size <= TERM_PRINT_LIMIT;
  const char *printed = keep_in_arena(fixer->arena, &text);
  return is_whole ? printed : NULL;
}

// Whether anything in the function has the name, in whatever region, or anything around it.
static bool is_taken(const Fixer *fixer, const Op *user, Name name) {
  bool taken = map_find(&fixer->new_names, name) || lookup_name(op_region(user), NAME_VALUE, name);
  const Region *scope = region_enclosing(op_region(user), REGION_ISOLATED | REGION_ROOT);
  SegmentModels models = {0};
  if (!taken)
    analysis_models_in(fixer->analysis, region_place(scope), &models);
  VEC_EACH (model, &models) {
    if (taken || !segment_model_may_mention(*model, name))
      continue;
    EACH (def, (*model)->defs, (*model)->def_count)
      taken |= def->name == name && op_ancestor_in(def->op, scope);
  }
  vec_free(&models);
  return taken;
}

static bool is_plain(Str stem) {
  EACH (byte, stem.data, stem.size)
    if (!isalnum((unsigned char)*byte) && *byte != '_' && *byte != '.')
      return false;
  return stem.size > 0 && !isdigit((unsigned char)*stem.data);
}

// A number would have to fit its place, so a new value always gets a name.
NewValue fixer_new_value(Fixer *fixer, const Def *like, const char *role, const char *type) {
  NewValue value = {fixer->arena, fixer->text, fixer->cursor.located.op, NULL, type};
  const char *sigil = fixer->language->sigil[NAME_VALUE];
  Str spelling = str_of(fixer_def_text(fixer, like));
  Str stem = str_from(spelling, strlen(sigil));
  const char *base = is_plain(stem) ? arena_format(fixer->arena, "%s_%s", stem.data, role) : role;
  for (unsigned attempt = 1; !value.name && attempt <= MOST_NAME_ATTEMPTS; attempt++) {
    const char *tried = attempt == 1 ? base : arena_format(fixer->arena, "%s%u", base, attempt);
    Name name = fixer->language->name_for(like, spelling, str_of(tried));
    if (name && !is_taken(fixer, value.user, name)) {
      map_insert(&fixer->new_names, name);
      value.name = arena_format(fixer->arena, "%s%s", sigil, tried);
    }
  }
  return value;
}

const char *fixer_placeholder(Fixer *fixer, const Def *like, const char *type, const Op *before,
                              Edits *out) {
  if (!fixer->rewriter->write_undefined)
    return fixer->rewriter->undefined;
  NewValue value = fixer_new_value(fixer, like, "undefined", type);
  if (!value.name || !before)
    return NULL;
  vec_push(out, edit_inserting_before(fixer->text, before, fixer->rewriter->write_undefined(&value),
                                      fixer->arena));
  return value.name;
}

// A statement that names blocks without going there, as SPIR-V's merges do, stays with its branch.
static const Op *with_merge(const Op *op) {
  const Op *previous = op->flags & OP_TERMINATOR ? op_previous_significant(op) : NULL;
  if (!previous || previous->flags & (OP_PHI | OP_LABEL | OP_TERMINATOR))
    return op;
  EACH (ref, previous->refs, previous->ref_count)
    if (ref->kind == NAME_BLOCK)
      return previous;
  return op;
}

const Op *place_at_end(const Region *region, uint32_t block) {
  const Op *last = block_last(region, block);
  return last && !(last->flags & (OP_LABEL | OP_PARAMETERS | OP_PHI)) ? with_merge(last) : NULL;
}

const Op *place_before_use(Analysis *analysis, const Op *op, const Ref *ref) {
  if (!(ref->flags & REF_INCOMING))
    return with_merge(op);
  const Ref *from = phi_entry_block(op, ref);
  uint32_t block =
      from ? flow_block_named(analysis_flow(analysis, op_region(op)), from->name) : NO_BLOCK;
  return block == NO_BLOCK ? NULL : place_at_end(op_region(op), block);
}

Edit edit_removing_mark(const Text *text, const Use *use) {
  const Ref *first = op_ref_with(use->op, REF_MARKER);
  bool is_in_list = first != use->ref && !op_parent(use->op);
  if (!is_in_list)
    return edit_removing(text, op_place(use->op, use->op->span));
  Span span = op_place(use->op, use->ref->span);
  return (Edit){{span.start - 1, span.end}, ""};
}

// A list for a constant names nothing, and any operation may have used that.
static bool lists_any_of(const Op *list, const Map *bindings) {
  bool names_something = false;
  EACH (ref, list->refs, list->ref_count) {
    if (ref->binding && map_find(bindings, (uintptr_t)ref->binding))
      return true;
    names_something |= ref->binding && ref->kind != NAME_ALIAS;
  }
  return !names_something || op_ref_with(list, REF_NESTED);
}

void drop_use_lists(const Fixer *fixer, const Region *region, const Op *const *changed,
                    uint32_t count, Edits *out) {
  if (!fixer->rewriter->lists_uses)
    return;
  Map bindings = {0};
  EACH (op, changed, count) {
    EACH (def, (*op)->defs, (*op)->def_count)
      if (def->binding)
        map_insert(&bindings, (uintptr_t)def->binding);
    EACH (ref, (*op)->refs, (*op)->ref_count)
      if (ref->binding)
        map_insert(&bindings, (uintptr_t)ref->binding);
  }
  const Region *const places[] = {region, region_root(region)};
  EACH (place, places, COUNT_OF(places))
    for (const Op *op = region_first(*place); op; op = op_next(op))
      if (fixer->rewriter->lists_uses(op) && lists_any_of(op, &bindings))
        vec_push(out, edit_removing(fixer->text, op_place(op, op->span)));
  map_free(&bindings);
}
