#include "languages/mlir/registry/bind.h"

#include "base/vec.h"
#include "base/words.h"

// TableGen does not say these, so they come from the built-in operation alone.
static const uint32_t TRAITS_FROM_CPP =
    TRAIT_RETURN | TRAIT_YIELD | TRAIT_SLOT | TRAIT_LOAD | TRAIT_STORE;
// TableGen says these of some operations for which they do not hold.
static const uint32_t TRAITS_OVERSTATED = TRAIT_GRAPH_REGION | TRAIT_USES_SYMBOLS;

static DialectHooks hooks_of(Str dialect) {
  for (const DialectHooks *const *hooks = DIALECT_HOOKS; *hooks; hooks++)
    if (str_is(dialect, (*hooks)->name))
      return **hooks;
  return (DialectHooks){0};
}

static const Directive *find_directive(const Directive *table, Str name) {
  for (const Directive *directive = table; directive && directive->names; directive++)
    if (is_among(name, directive->names))
      return directive;
  return NULL;
}

// Returns whether all of the format can be read.
static bool bind_directives(FormatElement *element, const Directive *own) {
  if (element->kind == FORMAT_CUSTOM) {
    const Directive *directive = find_directive(own, element->text);
    if (!directive && !element->expansion)
      directive = find_directive(COMMON_DIRECTIVES, element->text);
    if (directive && element->child_count >= directive->least_arguments)
      element->directive = directive;
    if (element->expansion)
      bind_directives((FormatElement *)element->expansion, own);
    return element->directive || element->expansion;
  }
  bool readable = true;
  EACH (child, (FormatElement *)element->children, element->child_count)
    readable &= bind_directives(child, own);
  return readable;
}

static bool bind_format(const OpInfo *op, const Directive *own) {
  return op->format && bind_directives((FormatElement *)op->format, own);
}

static OpInfo *find_op(const Dialect *dialect, uint64_t key) {
  return map_get(&dialect->ops, key | 1);
}

static void bind_fallback(Dialect *dialect, const OpHooks *fallback) {
  EACH (op, (OpInfo *)dialect->info.ops, dialect->info.op_count) {
    if (!op->hooks.read && op->traits & TRAIT_CUSTOM_SYNTAX)
      op->hooks.read = fallback->read;
    if (!op->hooks.check)
      op->hooks.check = fallback->check;
  }
}

void bind_built_in(Dialect *dialect) {
  DialectHooks hooks = hooks_of(dialect->info.name);
  const OpHooks *fallback = NULL;
  for (const OpHooks *entry = hooks.ops; entry && entry->names; entry++) {
    if (str_ends_with(str_of(entry->names), ".*"))
      fallback = entry;
    for (const char *names = entry->names; *names;) {
      OpInfo *op = find_op(dialect, hash_str(next_word(&names)));
      if (op)
        op->hooks = *entry;
    }
  }
  if (fallback)
    bind_fallback(dialect, fallback);
  EACH (op, dialect->info.ops, dialect->info.op_count)
    bind_format(op, hooks.directives);
}

static bool have_same_parts(const OpInfo *a, const OpInfo *b, PartKind kind) {
  uint32_t count = op_info_part_count(a, kind);
  if (count != op_info_part_count(b, kind))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    Part part = {kind, i};
    const ValueInfo *value = op_info_value(a, part);
    Str name = op_info_part_name(a, part);
    // A part that TableGen leaves unnamed may have been given a name since.
    if ((name.size && !str_equal(name, op_info_part_name(b, part))) ||
        (value && value->arity != op_info_value(b, part)->arity))
      return false;
  }
  return true;
}

// Readers and rules find attributes by name, but other parts also by their place.
static bool restates(const OpInfo *op, const OpInfo *built_in) {
  return have_same_parts(op, built_in, PART_OPERAND) &&
         have_same_parts(op, built_in, PART_RESULT) && have_same_parts(op, built_in, PART_REGION) &&
         have_same_parts(op, built_in, PART_SUCCESSOR);
}

static void inherit_meaning(OpInfo *op, const OpInfo *built_in) {
  op->hooks = built_in->hooks;
  op->traits |= built_in->traits & TRAITS_FROM_CPP;
  op->traits &= built_in->traits | ~TRAITS_OVERSTATED;
  if (built_in->address >= 0) {
    op->address = built_in->address;
    op->stored = built_in->stored;
  }
  op->successors = built_in->successors;
  if (!op->default_dialect.size)
    op->default_dialect = built_in->default_dialect;
}

static const void *joined(Arena *arena, const void *a, size_t a_size, const void *b,
                          size_t b_size) {
  char *both = arena_alloc(arena, a_size + b_size);
  if (a_size)
    memcpy(both, a, a_size);
  if (b_size)
    memcpy(both + a_size, b, b_size);
  return both;
}

// Rules and conditions name parts by their place.
static void inherit_type_rules(OpInfo *op, const OpInfo *built_in, Arena *arena) {
  op->rules = joined(arena, op->rules, op->rule_count * sizeof(TypeRule), built_in->rules,
                     built_in->rule_count * sizeof(TypeRule));
  op->rule_count += built_in->rule_count;
  op->conditions = joined(arena, op->conditions, op->condition_count * sizeof(Expr *),
                          built_in->conditions, built_in->condition_count * sizeof(Expr *));
  op->condition_count += built_in->condition_count;
}

static void inherit_syntax(OpInfo *op, const OpInfo *built_in, bool has_readable_format,
                           Arena *arena) {
  op->terminator = built_in->terminator;
  op->implicit_terminator = built_in->implicit_terminator;
  if (op->hooks.read && !op->format)
    op->traits |= TRAIT_CUSTOM_SYNTAX;
  if (!have_same_parts(op, built_in, PART_ATTRIBUTE))
    return;
  inherit_type_rules(op, built_in, arena);
  if (has_readable_format || !built_in->format)
    return;
  op->format = built_in->format;
  op->format_text = built_in->format_text;
  op->attributes = built_in->attributes;
}

void bind_user_dialect(Dialect *dialect, const Dialect *built_in, Arena *arena) {
  const Directive *directives = hooks_of(dialect->info.name).directives;
  EACH (op, (OpInfo *)dialect->info.ops, dialect->info.op_count) {
    bool readable = bind_format(op, directives);
    const OpInfo *original = built_in ? find_op(built_in, op->key) : NULL;
    if (!original || !restates(op, original))
      continue;
    inherit_meaning(op, original);
    bool copies_format =
        readable && original->format && strcmp(op->format_text, original->format_text) == 0;
    if (readable && !copies_format)
      op->hooks.read = NULL;
    else
      inherit_syntax(op, original, readable, arena);
  }
}
