#include "languages/mlir/import/operation.h"

#include "languages/mlir/import/translate.h"
#include "languages/mlir/registry/amendments.h"

#include <ctype.h>

enum { MOST_STEPS = 200000 };

void append_to(cJSON *object, const char *key, cJSON *item) {
  cJSON *array = cJSON_GetObjectItemCaseSensitive(object, key);
  cJSON_AddItemToArray(array ? array : cJSON_AddArrayToObject(object, key), item);
}

void append_once(cJSON *object, const char *key, const char *text) {
  if (!json_find_string(record_field(object, key), text))
    append_to(object, key, cJSON_CreateString(text));
}

static void set_text(cJSON *object, const char *key, const char *text) {
  if (text && *text)
    cJSON_AddStringToObject(object, key, text);
}

static cJSON *add_part(cJSON *op, const char *key, const char *name) {
  cJSON *part = cJSON_CreateObject();
  set_text(part, "name", name);
  append_to(op, key, part);
  return part;
}

// One blank for each run of white space.
static const char *squeeze(Importer *importer, const char *text) {
  char *copy = arena_string(&importer->arena, str_trim(str_of(text)));
  size_t size = 0;
  for (const char *c = copy; *c; c++)
    if (!isspace((unsigned char)*c) || !isspace((unsigned char)c[1]))
      copy[size++] = isspace((unsigned char)*c) ? ' ' : *c;
  copy[size] = '\0';
  return copy;
}

// Follows a field such as `baseAttr` as far as it goes.
static Record innermost(Importer *importer, Record record, const char *link) {
  for (Record next; (next = field_record(importer, record, link)) && importer_step(importer);)
    record = next;
  return record;
}

static const char *class_mnemonic(Importer *importer, Record record, const char *key, char sigil) {
  const char *name = cpp_class(importer, cpp_normalize(importer, field_text(record, key)));
  return name && name[0] == sigil ? name + 1 : NULL;
}

static bool is_in_format(Importer *importer, const cJSON *part) {
  return strstr(importer->format, arena_format(&importer->arena, "$%s", field_text(part, "name")));
}

static void set_constraint(Importer *importer, const char *constraint, Record record, cJSON *json) {
  set_text(json, "constraint", constraint);
  if (constraint && importer->prose)
    set_text(json, "summary", squeeze(importer, field_text(record, "summary")));
}

// A format reads a single type with the `parse` of its class, if there is one. That reads what
// follows the mnemonic, or anything at all if there is none.
static void import_type_syntax(Importer *importer, Record base, cJSON *json) {
  const char *class_name = cpp_normalize(importer, field_text(base, "cppType"));
  const char *mnemonic = class_mnemonic(importer, base, "cppType", '!');
  set_text(json, "mnemonic", mnemonic);
  if (importer->is_upstream || is_builtin_class(importer, class_name) || strchr(class_name, '<') ||
      record_is(base, "TypeInterface") || record_field(json, "type") ||
      record_field(json, "mnemonic"))
    return;
  cJSON_AddTrueToObject(json, "stripped");
}

static void import_value(Importer *importer, Record type, cJSON *json) {
  bool variadic = record_is(type, "Variadic");
  if (record_is(type, "VariadicOfVariadic"))
    set_text(json, "arity", "variadic_of_variadic");
  else
    set_text(json, "arity",
             variadic                      ? "variadic"
             : record_is(type, "Optional") ? "optional"
                                           : NULL);
  set_text(json, "sizes", field_text(type, "segmentAttrName"));
  const char *constraint = translate_predicate(importer, field_record(importer, type, "predicate"));
  Record base =
      variadic || record_is(type, "Optional") ? field_record(importer, type, "baseType") : type;
  if (!constraint && !importer->is_upstream)
    constraint =
        translate_dialect_class(importer, cpp_normalize(importer, field_text(base, "cppType")));
  set_constraint(importer, constraint, base, json);
  const char *builder = field_text(base, "builderCall");
  if (!*builder)
    builder = field_text(innermost(importer, base, "baseType"), "builderCall");
  set_text(json, "type", translate_builder(importer, builder));
  if (!variadic)
    import_type_syntax(importer, base, json);
}

static void import_enum(Importer *importer, Record enumeration, cJSON *json) {
  cJSON *info = cJSON_CreateObject();
  cJSON *cases = cJSON_AddObjectToObject(info, "cases");
  const cJSON *list = record_field(enumeration, "enumerants");
  const cJSON *item;
  cJSON_ArrayForEach(item, list) {
    Record one = item_record(importer, item);
    const cJSON *value = record_field(one, "value");
    if (cJSON_IsString(value))
      cJSON_AddStringToObject(cases, field_text(one, "str"), value->valuestring);
    else
      cJSON_AddNumberToObject(cases, field_text(one, "str"),
                              cJSON_IsNumber(value) ? value->valuedouble : 0);
  }
  if (record_is(enumeration, "BitEnumBase") || record_is(enumeration, "BitEnumAttr"))
    set_text(info, "separator", strchr(field_text(enumeration, "separator"), ',') ? "," : "|");
  // Enumerations of different namespaces may share a name.
  const char *name = field_text(enumeration, "className");
  while (record_field(importer->enums, name) &&
         !cJSON_Compare(record_field(importer->enums, name), info, true))
    name = arena_format(&importer->arena, "%s_", name);
  if (record_field(importer->enums, name))
    cJSON_Delete(info);
  else
    cJSON_AddItemToObject(importer->enums, name, info);
  cJSON_AddStringToObject(json, "enum", name);
}

static void import_dialect_attribute(Importer *importer, Record definition, const char *mnemonic,
                                     cJSON *json) {
  set_text(json, "syntax", "dialect");
  set_text(json, "mnemonic", mnemonic);
  const char *format = cpp_normalize(importer, field_text(definition, "assemblyFormat"));
  while (str_starts_with(str_of(format), "``"))
    format += strlen("``");
  bool enclosed = strlen(format) > strlen("`<`") && format[0] == '`' && format[2] == '`';
  if (enclosed)
    set_text(json, "prefix", (char[]){format[1], '\0'});
  Record enumeration = field_record(importer, definition, "enum");
  const char *rest = enclosed ? format + strlen("`<`") : format;
  if (!enumeration || !str_starts_with(str_of(rest), "$value") ||
      strlen(rest) != strlen(enclosed ? "$value`>`" : "$value"))
    return;
  if (enclosed)
    set_text(json, "suffix", (char[]){rest[strlen("$value`")], '\0'});
  import_enum(importer, enumeration, json);
}

static void import_attribute_syntax(Importer *importer, Record base, cJSON *json) {
  const char *storage = cpp_normalize(importer, field_text(base, "storageType"));
  const char *mnemonic = class_mnemonic(importer, base, "storageType", '#');
  Record value_type = field_record(importer, base, "valueType");
  const char *type = translate_builder(importer, field_text(value_type, "builderCall"));
  const char *taken[2];
  if (record_is(base, "EnumAttrInfo")) {
    set_text(json, "syntax", "enum");
    import_enum(importer, base, json);
  } else if (strcmp(field_text(base, "!name"), "SymbolNameAttr") == 0) {
    set_text(json, "syntax", "symbol_name");
  } else if (strcmp(storage, "UnitAttr") == 0) {
    set_text(json, "syntax", "unit");
  } else if (cpp_match(importer, storage, "DenseI#ArrayAttr", taken) ||
             cpp_match(importer, storage, "DenseF#ArrayAttr", taken) ||
             cpp_match(importer, storage, "DenseBoolArrayAttr", taken)) {
    set_text(json, "syntax", "dense_array");
    type = arena_format(&importer->arena, "%c%s", strstr(storage, "DenseF") ? 'f' : 'i',
                        *taken[0] ? taken[0] : "1");
  } else if (mnemonic) {
    import_dialect_attribute(importer, base, mnemonic, json);
  }
  if (!record_field(json, "enum") && !is_builtin_class(importer, storage) &&
      is_in_format(importer, json))
    importer->has_cpp_terms = true;
  // Most attributes claim to be of type `none`, which matters to the syntax of a string alone.
  if (type && (strcmp(type, "none") != 0 || strcmp(storage, "StringAttr") == 0))
    set_text(json, "type", type);
}

static void import_attribute(Importer *importer, Record attribute, cJSON *json) {
  bool optional = false;
  for (Record layer = attribute; layer && importer_step(importer);
       layer = field_record(importer, layer, "baseAttr"))
    optional |= field_number(layer, "isOptional") || *field_text(layer, "defaultValue");
  if (optional)
    cJSON_AddTrueToObject(json, "optional");
  Record base = innermost(importer, attribute, "baseAttr");
  import_attribute_syntax(importer, base, json);
  // Custom syntax leaves out the attribute's type, so without it a good value would seem bad.
  Record value_type = field_record(importer, base, "valueType");
  const char *builder = field_text(value_type, "builderCall");
  if (*builder && !translate_builder(importer, builder))
    importer->gaps |= GAP_CONSTRAINT;
  else if (!record_is(base, "EnumAttrInfo"))
    set_constraint(importer,
                   translate_predicate(importer, field_record(importer, attribute, "predicate")),
                   attribute, json);
}

// Whether a property must be given is up to C++.
static void import_property(Importer *importer, Record property, cJSON *json) {
  cJSON_AddTrueToObject(json, "optional");
  Record base = record_is(property, "OptionalProp") ? property
                                                    : innermost(importer, property, "baseProperty");
  if (strcmp(field_text(base, "!name"), "UnitProp") == 0) {
    set_text(json, "syntax", "unit");
  } else if (record_is(base, "EnumProp")) {
    bool named = *field_text(base, "mnemonic");
    set_text(json, "syntax", named ? "opaque" : "enum");
    import_enum(importer, field_record(importer, base, "enum"), json);
  } else {
    set_text(json, "syntax", "opaque");
  }
}

static void import_region(Record region, cJSON *json) {
  if (record_is(region, "VariadicRegion"))
    cJSON_AddTrueToObject(json, "variadic");
  bool sized = record_is(region, "SizedRegion");
  int blocks = field_number(region, "blocks");
  if (blocks > 0 && (sized || record_is(region, "MinSizedRegion")))
    cJSON_AddNumberToObject(json, "least_blocks", blocks);
  if (blocks > 0 && (sized || record_is(region, "MaxSizedRegion")))
    cJSON_AddNumberToObject(json, "most_blocks", blocks);
}

static void import_part(Importer *importer, const char *list, Record record, const char *name,
                        cJSON *op) {
  if (record_is(record, "OpVariable"))
    record = field_record(importer, record, "constraint");
  if (strcmp(list, "regions") == 0) {
    import_region(record, add_part(op, list, name));
  } else if (strcmp(list, "successors") == 0) {
    cJSON *json = add_part(op, list, name);
    if (record_is(record, "VariadicSuccessor"))
      cJSON_AddTrueToObject(json, "variadic");
  } else if (record_is(record, "TypeConstraint")) {
    import_value(importer, record, add_part(op, strcmp(list, "results") ? "operands" : list, name));
  } else if (record_is(record, "Property")) {
    import_property(importer, record, add_part(op, "attributes", name));
  } else if (!record_is(record, "AttrConstraint")) {
    add_part(op, "attributes", ""); // it cannot be loaded so, and is left out
  } else if (!record_is(record, "DerivedAttr")) {
    import_attribute(importer, record, add_part(op, "attributes", name));
  }
}

static void import_parts(Importer *importer, Record op, const char *list, cJSON *json) {
  const cJSON *pairs = record_field(record_field(op, list), "args");
  const cJSON *pair;
  cJSON_ArrayForEach(pair, pairs) {
    import_part(importer, list, item_record(importer, cJSON_GetArrayItem(pair, 0)),
                item_text(cJSON_GetArrayItem(pair, 1)), json);
  }
}

// Descriptions are indented like the TableGen around them, which Markdown would take for code.
static const char *unindent(Importer *importer, const char *text) {
  size_t indent = SIZE_MAX;
  for (const char *line = strchr(text, '\n'); line; line = strchr(line + 1, '\n')) {
    size_t blanks = strspn(line + 1, " ");
    if (blanks < indent && line[1 + blanks] && !strchr("\r\n", line[1 + blanks]))
      indent = blanks;
  }
  Buffer out = {0};
  while (*text) {
    buffer_add_char(&out, *text);
    if (*text++ == '\n')
      for (size_t i = 0; i < indent && *text == ' '; i++)
        text++;
  }
  const char *plain = arena_string(&importer->arena, str_trim(buffer_str(&out)));
  buffer_free(&out);
  return plain;
}

static bool overrides_default_dialect(Importer *importer, Record op) {
  const cJSON *traits = record_field(op, "traits");
  const cJSON *trait;
  cJSON_ArrayForEach(trait, traits) {
    const cJSON *methods = record_field(item_record(importer, trait), "alwaysOverriddenMethods");
    if (json_find_string(methods, "getDefaultDialect"))
      return true;
  }
  return false;
}

// Where C++ does not spell the name out, it is nearly always that of the operation's own dialect.
static const char *default_dialect(Importer *importer, Record op) {
  const char *code = cpp_normalize(importer, arena_format(&importer->arena, "%s%s",
                                                          field_text(op, "extraClassDeclaration"),
                                                          field_text(op, "extraClassDefinition")));
  const char *const head = "getDefaultDialect(){return\"";
  const char *start = strstr(code, head);
  if (start) {
    start += strlen(head);
    return arena_string(&importer->arena, (Str){start, strcspn(start, "\"")});
  }
  bool has_one = strstr(code, "getDefaultDialect(") || overrides_default_dialect(importer, op);
  return has_one ? field_text(field_record(importer, op, "opDialect"), "name") : NULL;
}

void import_documentation(Importer *importer, Record record, cJSON *json) {
  if (!importer->prose)
    return;
  set_text(json, "summary", squeeze(importer, field_text(record, "summary")));
  set_text(json, "description", unindent(importer, field_text(record, "description")));
  set_text(json, "source", record_source(importer, record));
}

cJSON *import_operation(Importer *importer, Record op) {
  const char *format = squeeze(importer, field_text(op, "assemblyFormat"));
  importer->format = format;
  importer->has_cpp_terms = false;
  importer->scope = cpp_normalize(importer, field_text(op, "cppNamespace"));
  importer->steps_left = MOST_STEPS;
  importer->gaps = 0;
  cJSON *json = cJSON_CreateObject();
  cJSON_AddStringToObject(json, "name", field_text(op, "opName"));
  import_documentation(importer, op, json);
  import_parts(importer, op, "arguments", json);
  import_parts(importer, op, "results", json);
  import_parts(importer, op, "regions", json);
  import_parts(importer, op, "successors", json);
  import_traits(importer, op, json);
  set_text(json, "default_dialect", default_dialect(importer, op));

  set_text(json, "format", format);
  if (importer->has_cpp_terms && !importer->is_upstream)
    append_once(json, "traits", "custom_terms");
  if (!*format && field_number(op, "hasCustomAssemblyFormat")) {
    append_once(json, "traits", "custom_syntax");
    importer->gaps |= GAP_PARSER;
  }
  if (strstr(format, "custom<"))
    importer->gaps |= GAP_DIRECTIVE;
  if (field_number(op, "hasVerifier") || field_number(op, "hasRegionVerifier"))
    importer->gaps |= GAP_VERIFIER;
  return json;
}
