// What the parts of the reader of dialect files share. After the first problem, all goes on with
// empty values, so that callers need not check each step.
#pragma once

#include "base/words.h"
#include "languages/mlir/registry/expression.h"

#include <cjson/cJSON.h>

typedef struct {
  TermPool *pool; // owns all that is loaded
  Buffer *problem;
  bool failed;
  const char *folder; // see DialectFile
  Str place;          // the dialect or operation that is being read
  Map enums;          // of the dialect, by the hash of the name
  Map macros;         // the texts of its directives, likewise
  Map constraints;    // by the hash of the text
} Loader;

void loader_fail(Loader *loader, const char *format, ...) PRINTF_LIKE(2);

// A member, if it is there and of one of the cJSON `types`. Another type is a problem.
const cJSON *loader_member(Loader *loader, const cJSON *object, const char *key, int types);
// These copy the string. It has no data if the member is absent.
Str loader_text(Loader *loader, const cJSON *object, const char *key);
Str loader_string(Loader *loader, const cJSON *item);
const Str *loader_strings(Loader *loader, const cJSON *object, const char *key, uint32_t *count);
bool loader_flag(Loader *loader, const cJSON *object, const char *key);
// Whether `item` is an object. A key that is not among the blank-separated `keys` is a problem.
bool loader_object(Loader *loader, const cJSON *item, const char *what, const char *keys);
// The "summary", "description" and "source" of an operation, a type or an attribute.
Documentation loader_documentation(Loader *loader, const cJSON *object);

void load_operation(Loader *loader, const cJSON *json, const DialectInfo *dialect, OpInfo *op);
// Traits, type rules and conditions, once the parts of `op` are read.
void load_traits(Loader *loader, const cJSON *json, OpInfo *op);
