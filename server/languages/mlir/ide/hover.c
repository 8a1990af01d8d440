// What hover says about an operation of the registry.
#include "languages/mlir/ide/ide.h"
#include "languages/mlir/registry/expression.h"

static void add_row(Details *details, const char *kind, Str name, const char *note, Buffer *text) {
  const char *label =
      arena_format(details->arena, "%s%s%.*s%s", kind, name.size ? " " : "", STR_ARG(name), note);
  vec_push(&details->rows, (DetailRow){label, arena_string(details->arena, buffer_str(text))});
  buffer_free(text);
}

static bool described_alike(const ValueInfo *a, const ValueInfo *b) {
  bool same_summary =
      a->summary && b->summary ? !strcmp(a->summary, b->summary) : a->summary == b->summary;
  return same_summary && a->constraint == b->constraint && a->arity == b->arity && a->name.size &&
         b->name.size;
}

// Neighbours with one constraint share a row.
static void describe_values(Details *details, const char *one, const char *several,
                            const ValueInfo *values, uint32_t count) {
  static const char *const ARITIES[] = {"", " (optional)", " (variadic)", " (variadic)"};
  for (uint32_t first = 0, end = 0; first < count; first = end) {
    const ValueInfo *value = &values[first];
    Buffer names = {0};
    // "Result result" would say nothing more.
    if (count > 1 || !str_equal(value->name, STR("result")))
      buffer_add(&names, value->name);
    for (end = first + 1; end < count && described_alike(value, &values[end]); end++)
      buffer_format(&names, ", %.*s", STR_ARG(values[end].name));
    Buffer text = {0};
    if (value->constraint || value->summary)
      constraint_describe(value->constraint, value->summary, &text);
    else
      buffer_add_string(&text, "any type");
    add_row(details, end - first > 1 ? several : one, buffer_str(&names), ARITIES[value->arity],
            &text);
    buffer_free(&names);
  }
}

void mlir_describe_attribute(Details *details, const AttrInfo *attribute) {
  enum { MOST_CASES = 20 };
  Buffer text = {0};
  const EnumInfo *enumeration = attribute->enumeration;
  for (uint32_t i = 0; enumeration && i < enumeration->case_count && i <= MOST_CASES; i++)
    buffer_format(&text, "%s%s", i ? ", " : "",
                  i < MOST_CASES ? enumeration->cases[i].name.data : "…");
  if (!enumeration && (attribute->constraint || attribute->summary))
    constraint_describe(attribute->constraint, attribute->summary, &text);
  if (!text.size)
    buffer_add_string(&text, "any attribute");
  add_row(details, "Attribute", attribute->name, attribute->optional ? " (optional)" : "", &text);
}

void mlir_describe_op(Analysis *analysis, const Op *op, Details *details) {
  // A long list of optional attributes would push the rest out of sight.
  enum { MOST_ATTRIBUTES = 8 };
  (void)analysis;
  const OpInfo *info = op->info;
  if (!info)
    return;
  details->summary = info->documentation.summary;
  details->description = info->documentation.description;
  describe_values(details, "Operand", "Operands", info->operands, info->operand_count);
  describe_values(details, "Result", "Results", info->results, info->result_count);
  EACH (attribute, info->attributes, info->attribute_count)
    if (!attribute->optional || info->attribute_count <= MOST_ATTRIBUTES)
      mlir_describe_attribute(details, attribute);
}
