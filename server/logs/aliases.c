#include "logs/aliases.h"

#include "base/hash.h"
#include "logs/lines.h"

#include <ctype.h>
#include <inttypes.h>

// Aliases of aliases can make a value exponentially long. A longer one than this becomes its hash.
enum { LONGEST_VALUE = 2048 };

typedef struct {
  Str name, value;
  bool is_location;
} Alias;

static size_t name_size(Str text) {
  size_t size = 1;
  while (size < text.size && (isalnum((unsigned char)text.data[size]) || text.data[size] == '_' ||
                              text.data[size] == '.' || text.data[size] == '$'))
    size++;
  return size;
}

static void add_alias(const Alias *alias, const AliasValues *wanted, Buffer *out) {
  const Alias *same = wanted ? map_get(&wanted->by_value, hash_str(alias->value) | 1) : NULL;
  Str text = same ? same->name : alias->value;
  // A location is used inside another, as in `loc(#loc3)`, and so loses its own keyword.
  if (!same && alias->is_location && take_prefix(&text, "loc("))
    take_suffix(&text, ")");
  buffer_add(out, text);
}

void aliases_translate(const AliasValues *own, const AliasValues *wanted, Str line, Buffer *out) {
  size_t copied = 0;
  bool is_definition = line.size && (line.data[0] == '#' || line.data[0] == '!') &&
                       str_starts_with(str_from(line, name_size(line)), " = ");
  for (size_t at = 0; at < line.size && !is_definition; at++) {
    if (line.data[at] != '#' && line.data[at] != '!')
      continue;
    Str name = {line.data + at, name_size(str_from(line, at))};
    const Alias *alias = map_get(&own->by_name, hash_str(name) | 1);
    if (!alias)
      continue;
    buffer_add(out, (Str){line.data + copied, at - copied});
    add_alias(alias, wanted, out);
    copied = at + name.size;
  }
  buffer_add(out, str_from(line, copied));
}

// The printer defines an alias before the others that use it.
static void define(AliasValues *aliases, Str line, Buffer *value) {
  buffer_truncate(value, 0);
  aliases_translate(aliases, NULL, str_after(line, " = "), value);
  if (value->size > LONGEST_VALUE) {
    uint64_t hash = hash_str(buffer_str(value));
    buffer_truncate(value, 0);
    buffer_format(value, "%clong_%016" PRIx64, line.data[0], hash);
  }
  Alias *alias = ARENA_NEW(&aliases->arena, Alias, 1);
  alias->name = str_of(arena_string(&aliases->arena, str_before(line, " = ")));
  alias->value = (Str){arena_string(&aliases->arena, buffer_str(value)), value->size};
  alias->is_location = str_starts_with(alias->value, "loc(");
  map_insert(&aliases->by_name, hash_str(alias->name) | 1)->pointer = alias;
  map_insert(&aliases->by_value, hash_str(alias->value) | 1)->pointer = alias;
}

static void free_values(AliasValues *aliases) {
  map_free(&aliases->by_name);
  map_free(&aliases->by_value);
  arena_free(&aliases->arena);
}

static void load(AliasValues *aliases, const PassLog *log, const AliasTable *table) {
  free_values(aliases);
  aliases->hash = table->hash;
  Buffer text = {0};
  Buffer value = {0};
  Excerpts excerpts = log_excerpts(log, table->excerpts);
  VEC_EACH (excerpt, &excerpts)
    log_source_read(&log->source, excerpt->offset, excerpt->size, &text);
  for (Str rest = buffer_str(&text); rest.size;)
    define(aliases, take_line(&rest), &value);
  buffer_free(&text);
  buffer_free(&value);
}

const AliasValues *aliases_of_table(AliasCache *cache, const PassLog *log, uint32_t table) {
  if (!table)
    return NULL;
  const AliasTable *wanted = &log->alias_tables.items[table];
  AliasValues *chosen = cache->tables;
  EACH (each, cache->tables, CACHED_ALIAS_TABLES)
    if (chosen->hash != wanted->hash &&
        (each->hash == wanted->hash || each->last_use < chosen->last_use))
      chosen = each;
  if (chosen->hash != wanted->hash)
    load(chosen, log, wanted);
  chosen->last_use = ++cache->uses;
  return chosen;
}

void alias_cache_free(AliasCache *cache) {
  EACH (each, cache->tables, CACHED_ALIAS_TABLES)
    free_values(each);
}
