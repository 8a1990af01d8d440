#include "languages/mlir/registry/registry.h"

#include "base/os.h"
#include "languages/mlir/registry/bind.h"
#include "languages/mlir/registry/built_in.h"
#include "languages/mlir/registry/user_dialects.h"

#include <stdio.h>

static OsOnce once;
static OsLock loading;
static Map built_in_by_name;

static void index_built_in(void) {
  EACH (entry, built_in_dialects, built_in_dialect_count)
    map_insert(&built_in_by_name, hash_str(entry->name) | 1)->pointer = entry;
}

static void mark_built_in(DialectInfo *dialect) {
  dialect->built_in = true;
  EACH (op, (OpInfo *)dialect->ops, dialect->op_count)
    op->origin = dialect->replaceable ? ORIGIN_PROJECT : ORIGIN_MLIR;
}

static const Dialect *load_built_in(BuiltInDialect *entry) {
  os_lock(&loading);
  if (!entry->file.count) {
    Buffer problem = {0};
    if (!dialect_file_read(&entry->file, entry->text, &problem)) {
      fprintf(stderr, "ir-lsp: a built-in dialect is malformed: %s\n", problem.data);
      abort();
    }
    mark_built_in(&entry->file.dialects->info);
    bind_built_in(entry->file.dialects);
    atomic_store_explicit(&entry->loaded, entry->file.dialects, memory_order_release);
  }
  os_unlock(&loading);
  return entry->file.dialects;
}

const Dialect *built_in_dialect(Str name) {
  os_once(&once, index_built_in);
  BuiltInDialect *entry = map_get(&built_in_by_name, hash_str(name) | 1);
  if (!entry)
    return NULL;
  const Dialect *dialect = atomic_load_explicit(&entry->loaded, memory_order_acquire);
  return dialect ? dialect : load_built_in(entry);
}

static const Dialect *find_dialect(const Registry *registry, Str name) {
  if (registry)
    VEC_EACH (dialect, &registry->dialects)
      if (str_equal((*dialect)->info.name, name))
        return *dialect;
  return built_in_dialect(name);
}

const DialectInfo *registry_dialect(const Registry *registry, Str name) {
  const Dialect *dialect = find_dialect(registry, name);
  return dialect ? &dialect->info : NULL;
}

const OpInfo *registry_op(const Registry *registry, Str name) {
  const char *dot = name.size ? memchr(name.data, '.', name.size) : NULL;
  const Dialect *dialect = dot ? find_dialect(registry, (Str){name.data, dot - name.data}) : NULL;
  return dialect ? map_get(&dialect->ops, hash_str(name) | 1) : NULL;
}

uint32_t registry_mlir_version(const Registry *registry) {
  return registry ? registry->mlir_version : 0;
}

uint32_t registry_dialect_count(const Registry *registry) {
  return (registry ? registry->new_names.count : 0) + built_in_dialect_count;
}

Str registry_dialect_name(const Registry *registry, uint32_t index) {
  uint32_t own = registry ? registry->new_names.count : 0;
  return index < own ? registry->new_names.items[index] : built_in_dialects[index - own].name;
}
