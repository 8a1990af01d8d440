#include "features/rename.h"

#include "analysis/names.h"
#include "features/navigation.h"
#include "features/predecessor_comments.h"
#include "features/renumber.h"
#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"

#include <ctype.h>

enum { LONGEST_NAME = 64 * 1024 };

// A language refuses the very name of a definition whose name has a meaning of its own.
static bool is_fixed(Analysis *analysis, const Def *def) {
  Buffer written = {0};
  text_copy(analysis_text(analysis), def_place(def), &written);
  Str spelling = buffer_str(&written);
  Str stem =
      str_from(spelling, stem_of(analysis, def->kind, def_place(def)).start - def_place(def).start);
  bool fixed = stem.size > 0 && isalpha((unsigned char)*stem.data) &&
               !analysis_language(analysis)->name_for(def, spelling, stem);
  buffer_free(&written);
  return fixed;
}

static const char *refusal_for(Analysis *analysis, const Mention *mention) {
  if (!mention->binding)
    return "There is no defined name here.";
  if (mention->binding->defs->flags & DEF_IMPLICIT)
    return "This number is not written where it is defined.";
  if (is_fixed(analysis, mention->binding->defs))
    return "The compiler knows this by its name, so it cannot be renamed.";
  return NULL;
}

const char *rename_prepare(Analysis *analysis, uint32_t offset, Span *stem) {
  Mention mention = mention_at(analysis, offset);
  *stem = stem_of(analysis, mention.def ? mention.def->kind : NAME_ANY, mention.span);
  return refusal_for(analysis, &mention);
}

// An isolated operation cannot use a value from before it, but may not define its name either.
static bool takes_name_from(const Def *outer, const Op *op) {
  bool isolated = false;
  for (const Region *region = op_region(op); region; region = region_outer(region)) {
    if (region == op_region(outer->op))
      return !isolated || def_precedes(outer, op);
    isolated |= !!(region->flags & REGION_ISOLATED);
  }
  return false;
}

static const Def *clash_further_in(Analysis *analysis, const Binding *binding, Name name) {
  SegmentModels models = {0};
  const Def *clash = NULL;
  analysis_models_in(analysis, region_place(binding->region), &models);
  VEC_EACH (model, &models) {
    if (clash || !segment_model_may_mention(*model, name))
      continue;
    EACH (def, (*model)->defs, (*model)->def_count)
      if (def->name == name && def->kind == NAME_VALUE && takes_name_from(binding->defs, def->op))
        clash = def;
  }
  vec_free(&models);
  return clash;
}

// Another definition that the new name would collide with, hide, or be hidden by.
static const Def *find_clash(Analysis *analysis, const Binding *binding, Name name) {
  const Def *def = binding->defs;
  const Binding *other = lookup_name(binding->region, def->kind, name);
  if (other && (def->kind != NAME_VALUE || other->defs->flags & DEF_GLOBAL ||
                takes_name_from(other->defs, def->op)))
    return other->defs;
  if (def->kind == NAME_VALUE)
    return clash_further_in(analysis, binding, name);
  const Uses *uses = analysis_uses(analysis, binding);
  VEC_EACH (use, uses) {
    other = use->ref->flags & REF_NESTED ? NULL : lookup_name(op_region(use->op), def->kind, name);
    if (other)
      return other->defs;
  }
  return NULL;
}

static const Def *find_any_clash(Analysis *analysis, const Def *def, Name name) {
  const Def *clash = find_clash(analysis, def->binding, name);
  const Op *owner = def->binding->region->parent;
  EACH (region, owner->regions, owner->region_count) {
    const Binding *shared = clash ? NULL : shared_binding(def, region);
    clash = shared ? find_clash(analysis, shared, name) : clash;
  }
  return clash;
}

// Whether a reference that finds no symbol may still mean this one: an alias is used elsewhere than
// it is defined, and an unknown operation looks names up by rules of its own.
static bool may_mean(const Op *op, const Ref *ref, const Def *symbol) {
  if (ref->name != symbol->name || ref->binding || !(ref->flags & REF_OPTIONAL))
    return false;
  if (!(ref->flags & REF_NESTED))
    return op_def_of_kind(op, NAME_ALIAS) || symbol->binding->region->parent->flags & OP_UNKNOWN;
  const Def *table = ref > op->refs ? ref_definition(ref - 1) : NULL;
  return table ? table->op->flags & OP_UNKNOWN : op_def_of_kind(op, NAME_ALIAS) != NULL;
}

// Adds those references. Returns a refusal if the name has another definition that they may mean.
static const char *add_unsure_references(Analysis *analysis, const Def *symbol, Arena *arena,
                                         Occurrences *out) {
  SegmentModels models = {0};
  uint32_t first = out->count;
  bool is_ambiguous = false;
  const Region *root = region_root(symbol->binding->region);
  analysis_models_in(analysis, region_place(root), &models);
  VEC_EACH (model, &models) {
    if ((*model)->root != root || !segment_model_may_mention(*model, symbol->name))
      continue;
    EACH (def, (*model)->defs, (*model)->def_count)
      is_ambiguous |= def->name == symbol->name && def->binding != symbol->binding;
    EACH (op, (*model)->ops, (*model)->op_count)
      EACH (ref, op->refs, op->ref_count)
        if (may_mean(op, ref, symbol))
          vec_push(out, (Occurrence){op_place(op, ref->span), false});
  }
  vec_free(&models);
  if (!is_ambiguous || out->count == first)
    return NULL;
  return arena_format(arena, "Line %u may mean this symbol or another of the same name.",
                      text_line_of(analysis_text(analysis), out->items[first].span.start) + 1);
}

static bool is_quoted(Str stem) {
  return stem.size > 1 && *stem.data == '"' && str_ends_with(stem, "\"");
}

// A name that is given as a string, with no sigil, has to stay one.
static Edit respell(Analysis *analysis, NameKind kind, Span name, Str stem, Arena *arena) {
  const Text *text = analysis_text(analysis);
  Span old = stem_of(analysis, kind, name);
  if (old.start == name.start && text_byte(text, old.start) == '"' && span_size(old) > 1)
    old = (Span){old.start + 1, old.end - 1};
  bool in_quotes =
      old.start > 0 && text_byte(text, old.start - 1) == '"' && text_byte(text, old.end) == '"';
  if (in_quotes && is_quoted(stem))
    return (Edit){old, arena_string(arena, (Str){stem.data + 1, stem.size - 2})};
  return (Edit){old, stem.data};
}

static Str without_sigil(Analysis *analysis, const Def *def, Str name, Arena *arena) {
  const Language *language = analysis_language(analysis);
  Buffer printed = {0};
  def_print(language, def, &printed);
  char first = *buffer_str(&printed).data;
  buffer_free(&printed);
  bool has_sigil = is_sigil_of(language, def->kind, first) && name.size > 0 && *name.data == first;
  name = has_sigil ? str_from(name, 1) : name;
  return (Str){arena_string(arena, name), name.size};
}

static void add_commented_mentions(Analysis *analysis, const Def *block, Occurrences *out) {
  BlockAddresses mentions = {0};
  Map wanted = {0};
  map_insert(&wanted, (uintptr_t)block);
  find_predecessor_comments(analysis, op_region(block->op), &wanted, &mentions);
  VEC_EACH (mention, &mentions)
    vec_push(out, (Occurrence){mention->span, false});
  map_free(&wanted);
  vec_free(&mentions);
}

// `name` is as the user gave it, and `stem` without its sigil.
static const char *rename_definition(Analysis *analysis, const Def *def, Str name, Str stem,
                                     Arena *arena, Edits *out) {
  const Text *text = analysis_text(analysis);
  Str spelling = text_in_arena(text, def_place(def), LONGEST_NAME, arena);
  Name renamed = stem.size ? analysis_language(analysis)->name_for(def, spelling, stem) : 0;
  // A number has to follow from its place, so only renumbering gives one.
  if (!renamed || (name_is_number(renamed) && renamed != def->name))
    return arena_format(arena, "'%.*s' is not a legal name here.", STR_ARG(name));
  const Def *clash = renamed == def->name ? NULL : find_any_clash(analysis, def, renamed);
  if (clash)
    return arena_format(arena, "'%.*s' is already defined on line %u.", STR_ARG(name),
                        text_line_of(text, def_place(clash).start) + 1);
  if (renamed != def->name)
    follow_implicit_numbers(analysis, def, arena, out);
  Occurrences occurrences = {0};
  find_occurrences_of(analysis, def->binding, &occurrences);
  if (def->kind == NAME_BLOCK)
    add_commented_mentions(analysis, def, &occurrences);
  const char *refusal =
      def->kind == NAME_SYMBOL ? add_unsure_references(analysis, def, arena, &occurrences) : NULL;
  VEC_EACH (occurrence, &occurrences)
    vec_push(out, respell(analysis, def->kind, occurrence->span, stem, arena));
  vec_free(&occurrences);
  return refusal;
}

const char *rename_at(Analysis *analysis, uint32_t offset, Str name, Arena *arena, Edits *out) {
  Mention mention = mention_at(analysis, offset);
  const char *refusal = refusal_for(analysis, &mention);
  if (refusal)
    return refusal;
  const Language *language = analysis_language(analysis);
  const Def *def = mention.binding->defs;
  const Def *namesake = language->namesake ? language->namesake(def) : NULL;
  Str stem = without_sigil(analysis, def, name, arena);
  refusal = rename_definition(analysis, def, name, stem, arena, out);
  if (!refusal && namesake)
    refusal = rename_definition(analysis, namesake, name, stem, arena, out);
  out->count = refusal ? 0 : out->count;
  edits_settle(out, arena);
  edits_fit(out, analysis_text(analysis), arena);
  return refusal;
}
