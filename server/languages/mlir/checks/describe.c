// What hover says about an operation of the registry.
#include "languages/mlir/checks/checks.h"
#include "languages/mlir/registry/expression.h"

static void add_row(Details *details, const char *kind, Str name, const char *note, Buffer *text) {
  const char *label =
      arena_format(details->arena, "%s%s%.*s%s", kind, name.size ? " " : "", STR_ARG(name), note);
  vec_push(&details->rows, (DetailRow){label, arena_string(details->arena, buffer_str(text))});
  buffer_free(text);
}

static void describe_values(Details *details, const char *kind, const ValueInfo *values,
                            uint32_t count) {
  static const char *const ARITIES[] = {"", " (optional)", " (variadic)", " (variadic)"};
  EACH (value, values, count) {
    Buffer text = {0};
    if (value->constraint)
      expr_describe(value->constraint, &text);
    else
      buffer_add_string(&text, "any type");
    add_row(details, kind, value->name, ARITIES[value->arity], &text);
  }
}

static void describe_attribute(Details *details, const AttrInfo *attribute) {
  enum { MOST_CASES = 20 };
  Buffer text = {0};
  const EnumInfo *enumeration = attribute->enumeration;
  for (uint32_t i = 0; enumeration && i < enumeration->case_count && i <= MOST_CASES; i++)
    buffer_format(&text, "%s%s", i ? ", " : "",
                  i < MOST_CASES ? enumeration->cases[i].name.data : "…");
  if (!enumeration && attribute->constraint)
    expr_describe(attribute->constraint, &text);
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
  details->summary = info->summary;
  details->description = info->description;
  describe_values(details, "Operand", info->operands, info->operand_count);
  describe_values(details, "Result", info->results, info->result_count);
  EACH (attribute, info->attributes, info->attribute_count)
    if (!attribute->optional || info->attribute_count <= MOST_ATTRIBUTES)
      describe_attribute(details, attribute);
}
