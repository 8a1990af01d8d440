// MLIR prints a module with aliases such as `#map` and `#loc3`, which it numbers anew each time,
// and a function alone with none. So two snapshots can be compared only in terms of one table.
#pragma once

#include "logs/log.h"

typedef struct {
  uint64_t hash; // of the AliasTable
  uint64_t last_use;
  Map by_name, by_value;
  Arena arena;
} AliasValues;

enum { CACHED_ALIAS_TABLES = 4 };

// A zeroed one is empty.
typedef struct {
  AliasValues tables[CACHED_ALIAS_TABLES];
  uint64_t uses;
} AliasCache;

// NULL for table 0. The result holds over the next call.
const AliasValues *aliases_of_table(AliasCache *cache, const PassLog *log, uint32_t table);
void alias_cache_free(AliasCache *cache);

// Appends the line with each of `own` aliases replaced by the one of `wanted` that has the same
// value, or else by the value. `wanted` may be NULL. A definition is appended as it is.
void aliases_translate(const AliasValues *own, const AliasValues *wanted, Str line, Buffer *out);
