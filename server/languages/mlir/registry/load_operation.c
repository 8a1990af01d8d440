// Reads the description of one operation.
#include "languages/mlir/registry/format.h"
#include "languages/mlir/registry/loader.h"
#include "languages/mlir/terms/parser.h"

typedef void LoadPart(Loader *loader, const cJSON *json, const OpInfo *op, void *part);

// The position of the member among `words`, or 0 if it is absent.
static int load_choice(Loader *loader, const cJSON *json, const char *key, const char *words) {
  const cJSON *member = loader_member(loader, json, key, cJSON_String);
  int position = member ? word_position(words, str_of(member->valuestring)) : 0;
  if (position < 0)
    loader_fail(loader, "\"%s\" must be one of: %s", key, words);
  return position < 0 ? 0 : position;
}

static const Expr *load_constraint(Loader *loader, const cJSON *json) {
  const cJSON *member = loader_member(loader, json, "constraint", cJSON_String);
  if (!member)
    return NULL;
  MapSlot *slot = map_insert(&loader->constraints, hash_str(str_of(member->valuestring)) | 1);
  if (!slot->constant) {
    Buffer error = {0};
    slot->constant =
        expr_parse(loader->pool, loader_string(loader, member), SORT_CONSTRAINT, NULL, &error);
    if (!slot->constant)
      loader_fail(loader, "in a constraint, %s", error.data);
    buffer_free(&error);
  }
  return slot->constant;
}

static const Term *load_type(Loader *loader, const cJSON *json) {
  const cJSON *member = loader_member(loader, json, "type", cJSON_String);
  const Term *type = member ? mlir_type_from_text(loader->pool, str_of(member->valuestring)) : NULL;
  if (member && !type)
    loader_fail(loader, "\"%s\" is not a type", member->valuestring);
  return type;
}

static void load_value(Loader *loader, const cJSON *json, const OpInfo *op, void *part) {
  (void)op;
  if (!loader_object(loader, json, "an operand or result",
                     "name arity constraint summary type mnemonic stripped sizes"))
    return;
  *(ValueInfo *)part = (ValueInfo){
      .name = loader_text(loader, json, "name"),
      .arity = load_choice(loader, json, "arity", "one optional variadic variadic_of_variadic"),
      .constraint = load_constraint(loader, json),
      .summary = loader_text(loader, json, "summary").data,
      .type = load_type(loader, json),
      .mnemonic = loader_text(loader, json, "mnemonic"),
      .stripped = loader_flag(loader, json, "stripped"),
      .sizes = loader_text(loader, json, "sizes"),
  };
}

static void load_attribute(Loader *loader, const cJSON *json, const OpInfo *op, void *part) {
  (void)op;
  if (!loader_object(loader, json, "an attribute",
                     "name syntax optional constraint summary type enum mnemonic prefix suffix"))
    return;
  AttrInfo *attribute = part;
  *attribute = (AttrInfo){
      .name = loader_text(loader, json, "name"),
      .syntax = load_choice(loader, json, "syntax",
                            "any unit symbol_name enum dense_array dialect opaque"),
      .optional = loader_flag(loader, json, "optional"),
      .constraint = load_constraint(loader, json),
      .summary = loader_text(loader, json, "summary").data,
      .type = load_type(loader, json),
      .mnemonic = loader_text(loader, json, "mnemonic"),
      .prefix = loader_text(loader, json, "prefix"),
      .suffix = loader_text(loader, json, "suffix"),
  };
  Str enumeration = loader_text(loader, json, "enum");
  if (enumeration.data)
    attribute->enumeration = map_get(&loader->enums, hash_str(enumeration) | 1);
  if (!attribute->name.size)
    loader_fail(loader, "an attribute needs a \"name\"");
  else if ((enumeration.data || attribute->syntax == ATTR_SYNTAX_ENUM) && !attribute->enumeration)
    loader_fail(loader, "the \"enum\" of \"%s\" must be one of the dialect's",
                attribute->name.data);
  else if (attribute->syntax == ATTR_SYNTAX_DENSE_ARRAY && !attribute->type)
    loader_fail(loader, "the dense array \"%s\" needs a \"type\"", attribute->name.data);
}

static uint8_t load_block_count(Loader *loader, const cJSON *json, const char *key) {
  const cJSON *member = loader_member(loader, json, key, cJSON_Number);
  if (member && (member->valueint < 0 || member->valueint > UINT8_MAX))
    loader_fail(loader, "\"%s\" must be from 0 to %d", key, UINT8_MAX);
  return member ? member->valueint : 0;
}

static void load_region(Loader *loader, const cJSON *json, const OpInfo *op, void *part) {
  (void)op;
  if (loader_object(loader, json, "a region", "name variadic least_blocks most_blocks"))
    *(RegionInfo *)part = (RegionInfo){
        .name = loader_text(loader, json, "name"),
        .variadic = loader_flag(loader, json, "variadic"),
        .least_blocks = load_block_count(loader, json, "least_blocks"),
        .most_blocks = load_block_count(loader, json, "most_blocks"),
    };
}

static int8_t load_operand_name(Loader *loader, const cJSON *json, const char *key,
                                const OpInfo *op) {
  Str name = loader_text(loader, json, key);
  int index = name.data ? op_info_find(op, PART_OPERAND, name) : -1;
  if (name.data && index < 0)
    loader_fail(loader, "there is no operand \"%s\"", name.data);
  return (int8_t)index;
}

static void load_successor(Loader *loader, const cJSON *json, const OpInfo *op, void *part) {
  if (loader_object(loader, json, "a successor", "name variadic operands"))
    *(SuccessorInfo *)part = (SuccessorInfo){
        .name = loader_text(loader, json, "name"),
        .variadic = loader_flag(loader, json, "variadic"),
        .operands = load_operand_name(loader, json, "operands", op),
    };
}

static const void *load_parts(Loader *loader, const cJSON *json, const char *key, const OpInfo *op,
                              LoadPart *load, size_t size, uint32_t *count) {
  const cJSON *array = loader_member(loader, json, key, cJSON_Array);
  int length = cJSON_GetArraySize(array);
  if (length > OP_MOST_PARTS) {
    loader_fail(loader, "more than %d %s", OP_MOST_PARTS, key);
    return NULL;
  }
  char *parts = arena_alloc(&loader->pool->arena, size * length);
  const cJSON *item;
  cJSON_ArrayForEach(item, array) {
    load(loader, item, op, parts + size * (*count)++);
  }
  return parts;
}

static void load_format(Loader *loader, const cJSON *json, OpInfo *op) {
  Str text = loader_text(loader, json, "format");
  if (!text.data)
    return;
  Buffer error = {0};
  op->format_text = text.data;
  op->format = format_compile(&loader->pool->arena, text, op, &loader->macros, &error);
  if (!op->format)
    loader_fail(loader, "in the format, %s", error.data);
  buffer_free(&error);
}

static void load_name(Loader *loader, const cJSON *json, OpInfo *op) {
  const cJSON *name = loader_member(loader, json, "name", cJSON_String);
  if (!name || !name->valuestring[0]) {
    loader_fail(loader, "an operation needs a \"name\"");
    return;
  }
  op->name = str_of(
      arena_format(&loader->pool->arena, "%s.%s", op->dialect->name.data, name->valuestring));
  op->key = hash_str(op->name);
  loader->place = op->name;
}

void load_operation(Loader *loader, const cJSON *json, const DialectInfo *dialect, OpInfo *op) {
  op->dialect = dialect;
  loader->place = dialect->name;
  load_name(loader, json, op);
  if (!loader_object(loader, json, "an operation",
                     "name operands results attributes traits format same_types rules conditions "
                     "regions successors parents terminator default_dialect address stored "
                     "summary description source"))
    return;
  op->documentation = loader_documentation(loader, json);
  op->operands =
      load_parts(loader, json, "operands", op, load_value, sizeof(ValueInfo), &op->operand_count);
  op->results =
      load_parts(loader, json, "results", op, load_value, sizeof(ValueInfo), &op->result_count);
  op->attributes = load_parts(loader, json, "attributes", op, load_attribute, sizeof(AttrInfo),
                              &op->attribute_count);
  op->regions =
      load_parts(loader, json, "regions", op, load_region, sizeof(RegionInfo), &op->region_count);
  op->successors = load_parts(loader, json, "successors", op, load_successor, sizeof(SuccessorInfo),
                              &op->successor_count);
  op->parents = loader_strings(loader, json, "parents", &op->parent_count);
  op->terminator = loader_text(loader, json, "terminator");
  op->default_dialect = loader_text(loader, json, "default_dialect");
  op->address = load_operand_name(loader, json, "address", op);
  op->stored = load_operand_name(loader, json, "stored", op);
  load_traits(loader, json, op);
  load_format(loader, json, op);
}
