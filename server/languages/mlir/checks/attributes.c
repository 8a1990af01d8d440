// An operation's attributes against what its dialect declares.
#include "languages/mlir/checks/rules.h"
#include "languages/mlir/registry/expression.h"

static bool format_mentions(const FormatElement *element, uint32_t attribute) {
  if (element->kind == FORMAT_VARIABLE)
    return element->part.kind == PART_ATTRIBUTE && element->part.index == attribute;
  if (element->kind == FORMAT_CUSTOM)
    return true; // it may set any
  EACH (child, element->children, element->child_count)
    if (format_mentions(child, attribute))
      return true;
  return false;
}

// Custom syntax has its own ways to supply an attribute, and its parser sees to those.
static bool must_be_in_dictionary(const OpCheck *check, uint32_t attribute) {
  const OpInfo *info = check->info;
  if (check->op->code == MLIR_FORM_CUSTOM &&
      (!info->format || format_mentions(info->format, attribute)))
    return false;
  EACH (operand, info->operands, info->operand_count)
    if (str_equal(operand->sizes, info->attributes[attribute].name))
      return false;
  return true;
}

static void report_case(OpCheck *check, const AttrInfo *declared, const Term *value) {
  enum { MOST_LISTED = 12 };
  const EnumInfo *enumeration = declared->enumeration;
  Buffer cases = {0};
  for (uint32_t i = 0; i < enumeration->case_count && i < MOST_LISTED; i++) {
    buffer_format(&cases, "%s%s", i ? ", " : "", enumeration->cases[i].name.data);
    if (declared->syntax == ATTR_SYNTAX_ENUM)
      buffer_format(&cases, " = %lld", (long long)enumeration->cases[i].value);
  }
  op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, declared->name),
                  "`%s` is %s, but must be one of: %s%s", declared->name.data,
                  op_check_show(check, value), buffer_str(&cases).data,
                  enumeration->case_count > MOST_LISTED ? ", …" : "");
  buffer_free(&cases);
}

// Only the bits count, so a case at bit 31 may be written as a negative `i32`.
static bool has_value(const EnumInfo *enumeration, int64_t value, int width) {
  uint64_t bits = width > 0 && width < 64 ? ((uint64_t)1 << width) - 1 : UINT64_MAX;
  int64_t flags = 0;
  EACH (item, enumeration->cases, enumeration->case_count) {
    if (!((item->value ^ value) & bits))
      return true;
    flags |= item->value;
  }
  return enumeration->separator && !(value & ~flags & bits);
}

static bool has_names(const EnumInfo *enumeration, Str text) {
  if (memchr(text.data, '"', text.size))
    return true;
  for (;;) {
    const char *end =
        enumeration->separator ? memchr(text.data, enumeration->separator, text.size) : NULL;
    Str name = {text.data, end ? (size_t)(end - text.data) : text.size};
    if (!enum_case_named(enumeration, str_trim(name)))
      return false;
    if (!end)
      return true;
    text = str_from(text, name.size + 1);
  }
}

static void check_enumerated(OpCheck *check, const AttrInfo *declared, const Term *value) {
  int64_t number;
  const Term *text = term_child(value, 0);
  if (declared->syntax == ATTR_SYNTAX_ENUM && mlir_integer_value(value, &number)) {
    if (!has_value(declared->enumeration, number, mlir_bit_width(mlir_attribute_type(value))))
      report_case(check, declared, value);
    expect_type(check, attribute_span(check, declared->name), "the type of the case's number",
                mlir_attribute_type(value), declared->type);
  } else if (term_is(value, MLIR_DIALECT_ATTRIBUTE) && str_equal(value->text, declared->mnemonic) &&
             str_is(declared->prefix, "<") && term_is(text, MLIR_TEXT) && text->text.size &&
             !has_names(declared->enumeration, text->text)) {
    report_case(check, declared, value);
  }
}

static void check_attribute(OpCheck *check, const AttrInfo *declared, const Term *value) {
  if (expr_rejects(declared->constraint, value)) {
    Buffer wanted = {0};
    constraint_describe(declared->constraint, declared->summary, &wanted);
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, declared->name),
                    "`%s` must be %s, but is %s", declared->name.data, wanted.data,
                    op_check_show(check, value));
    buffer_free(&wanted);
  } else if (declared->enumeration && !term_is(value, MLIR_KEYWORD)) {
    check_enumerated(check, declared, value);
  }
}

static void check_visibility(OpCheck *check) {
  const Term *visibility = attribute_of_kind(check, "sym_visibility", MLIR_STRING);
  if (visibility && !str_is(visibility->text, "public") && !str_is(visibility->text, "private") &&
      !str_is(visibility->text, "nested"))
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("sym_visibility")),
                    "the visibility must be \"public\", \"private\" or \"nested\", but is %s",
                    op_check_show(check, visibility));
}

void check_attributes(OpCheck *check) {
  const OpInfo *info = check->info;
  const Term *dictionary = mlir_attributes(check->op);
  for (uint32_t i = 0; i < info->attribute_count; i++) {
    const AttrInfo *declared = &info->attributes[i];
    const Term *entry = mlir_entry(dictionary, declared->name);
    if (entry && check->op->code == MLIR_FORM_CUSTOM && info->traits & TRAIT_FUNCTION &&
        str_is(declared->name, "function_type"))
      continue; // made from the signature, which has been read already
    if (entry)
      check_attribute(check, declared, resolved(check, term_child(entry, 0)));
    else if (dictionary && !declared->optional && must_be_in_dictionary(check, i))
      op_check_report(check, DIAG_ATTRIBUTE, check->op->name, "%s needs the attribute `%s`",
                      info->name.data, declared->name.data);
  }
  if (info->traits & TRAIT_SYMBOL)
    check_visibility(check);
}
