#include "languages/mlir/registry/dialect_file.h"

#include "base/vec.h"
#include "languages/mlir/registry/loader.h"

#include <errno.h>

cJSON *json_read(Str text, Buffer *problem) {
  const char *end = text.data;
  cJSON *json = cJSON_ParseWithLengthOpts(text.data, text.size, &end, false);
  if (json && !str_trim(str_from(text, end - text.data)).size)
    return json;
  cJSON_Delete(json);
  unsigned line = 1;
  for (const char *c = text.data; c < end; c++)
    line += *c == '\n';
  buffer_format(problem, "line %u: not valid JSON", line);
  return NULL;
}

// A string holds a number that is too long for JSON's.
static bool read_case_value(const cJSON *item, int64_t *value) {
  if (cJSON_IsString(item)) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(item->valuestring, &end, 10);
    return end != item->valuestring && !*end && !errno;
  }
  bool fits = cJSON_IsNumber(item) && item->valuedouble >= -0x1p63 && item->valuedouble < 0x1p63;
  *value = fits ? (int64_t)item->valuedouble : 0;
  return fits;
}

static void load_enum(Loader *loader, const cJSON *json) {
  if (!loader_object(loader, json, "an enumeration", "cases separator"))
    return;
  Arena *arena = &loader->pool->arena;
  const cJSON *list = loader_member(loader, json, "cases", cJSON_Object);
  EnumCase *cases = ARENA_NEW(arena, EnumCase, cJSON_GetArraySize(list));
  EnumInfo *info = ARENA_NEW(arena, EnumInfo, 1);
  *info = (EnumInfo){.name = str_of(arena_string(arena, str_of(json->string))), .cases = cases};
  const cJSON *item;
  cJSON_ArrayForEach(item, list) {
    int64_t value;
    if (!read_case_value(item, &value)) {
      loader_fail(loader, "the case \"%s\" must be a 64-bit number", item->string);
      return;
    }
    cases[info->case_count++] =
        (EnumCase){str_of(arena_string(arena, str_of(item->string))), value};
  }
  Str separator = loader_text(loader, json, "separator");
  if (separator.data && word_position("| ,", separator) < 0)
    loader_fail(loader, "\"separator\" must be \"|\" or \",\"");
  info->separator = separator.data ? separator.data[0] : '\0';
  map_insert(&loader->enums, hash_str(info->name) | 1)->constant = info;
}

static int compare_ops(const void *a, const void *b) {
  return strcmp(((const OpInfo *)a)->name.data, ((const OpInfo *)b)->name.data);
}

static void load_operations(Loader *loader, const cJSON *json, Dialect *dialect) {
  const cJSON *list = loader_member(loader, json, "operations", cJSON_Array);
  OpInfo *ops = ARENA_NEW(&loader->pool->arena, OpInfo, cJSON_GetArraySize(list));
  uint32_t count = 0;
  const cJSON *item;
  cJSON_ArrayForEach(item, list) {
    load_operation(loader, item, &dialect->info, &ops[count++]);
  }
  if (loader->failed || !count)
    return;
  qsort(ops, count, sizeof *ops, compare_ops);
  dialect->info.ops = ops;
  dialect->info.op_count = count;
  EACH (op, ops, count) {
    MapSlot *slot = map_insert(&dialect->ops, op->key | 1);
    loader->place = op->name;
    if (slot->constant)
      loader_fail(loader, "it is described twice");
    slot->constant = op;
  }
}

static MnemonicInfo load_mnemonic(Loader *loader, const cJSON *json) {
  if (!cJSON_IsObject(json))
    return (MnemonicInfo){.name = loader_string(loader, json)};
  loader_object(loader, json, "a type or attribute", "name summary description source");
  Str name = loader_text(loader, json, "name");
  if (!name.size)
    loader_fail(loader, "a type or attribute needs a \"name\"");
  return (MnemonicInfo){name, loader_documentation(loader, json)};
}

static const MnemonicInfo *load_mnemonics(Loader *loader, const cJSON *json, const char *key,
                                          uint32_t *count) {
  const cJSON *list = loader_member(loader, json, key, cJSON_Array);
  MnemonicInfo *mnemonics = ARENA_NEW(&loader->pool->arena, MnemonicInfo, cJSON_GetArraySize(list));
  const cJSON *item;
  cJSON_ArrayForEach(item, list) {
    mnemonics[(*count)++] = load_mnemonic(loader, item);
  }
  return mnemonics;
}

static void load_macros(Loader *loader, const cJSON *json) {
  map_clear(&loader->macros);
  const cJSON *directives = loader_member(loader, json, "directives", cJSON_Object);
  const cJSON *item;
  cJSON_ArrayForEach(item, directives) {
    if (!cJSON_IsString(item))
      loader_fail(loader, "the directive %s must be a string", item->string);
    Str text = loader_string(loader, item);
    map_insert(&loader->macros, hash_str(str_of(item->string)) | 1)->constant = text.data;
  }
}

static void load_dialect(Loader *loader, const cJSON *json, Dialect *dialect) {
  DialectInfo *info = &dialect->info;
  loader->place = (Str){0};
  if (!loader_object(loader, json, "a dialect",
                     "name open replaceable types attributes enums directives operations"))
    return;
  info->name = loader_text(loader, json, "name");
  if (!info->name.size || strchr(info->name.data, '.')) {
    loader_fail(loader, "a dialect needs a \"name\" with no dot in it");
    return;
  }
  loader->place = info->name;
  info->open = loader_flag(loader, json, "open");
  info->replaceable = loader_flag(loader, json, "replaceable");
  info->types = load_mnemonics(loader, json, "types", &info->type_count);
  info->attributes = load_mnemonics(loader, json, "attributes", &info->attribute_count);
  map_clear(&loader->enums);
  const cJSON *enums = loader_member(loader, json, "enums", cJSON_Object);
  const cJSON *item;
  cJSON_ArrayForEach(item, enums) {
    load_enum(loader, item);
  }
  load_macros(loader, json);
  load_operations(loader, json, dialect);
}

static void load_file(Loader *loader, const cJSON *json, DialectFile *file) {
  const cJSON *version = cJSON_GetObjectItemCaseSensitive(json, "version");
  if (!cJSON_IsNumber(version))
    loader_fail(loader, "not a dialect file: it has no \"version\"");
  else if (version->valuedouble != 1 && version->valuedouble != DIALECT_FILE_VERSION)
    loader_fail(loader, "it has version %g, and only versions up to %d can be read",
                version->valuedouble, DIALECT_FILE_VERSION);
  if (!loader_object(loader, json, "the file", "comment version sources dialects"))
    return;
  file->sources = loader_strings(loader, json, "sources", &file->source_count);
  const cJSON *list = loader_member(loader, json, "dialects", cJSON_Array);
  if (!list)
    loader_fail(loader, "it has no \"dialects\"");
  file->dialects = ARENA_NEW(&file->pool.arena, Dialect, cJSON_GetArraySize(list));
  const cJSON *item;
  cJSON_ArrayForEach(item, list) {
    load_dialect(loader, item, &file->dialects[file->count++]);
  }
}

bool dialect_file_load(DialectFile *file, const cJSON *json, Buffer *problem) {
  Loader loader = {.pool = &file->pool, .problem = problem, .folder = file->folder};
  load_file(&loader, json, file);
  map_free(&loader.enums);
  map_free(&loader.macros);
  map_free(&loader.constraints);
  if (loader.failed)
    dialect_file_free(file);
  return !loader.failed;
}

bool dialect_file_read(DialectFile *file, Str text, Buffer *problem) {
  cJSON *json = json_read(text, problem);
  bool good = json && dialect_file_load(file, json, problem);
  cJSON_Delete(json);
  return good;
}

void dialect_file_free(DialectFile *file) {
  EACH (dialect, file->dialects, file->count)
    map_free(&dialect->ops);
  term_pool_free(&file->pool);
  *file = (DialectFile){0};
}
