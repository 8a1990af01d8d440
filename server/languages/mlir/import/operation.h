// Imports one operation.
#pragma once

#include "languages/mlir/import/records.h"

// Its entry in a dialect file. Sets the importer's `gaps`, and adds to its `enums`.
cJSON *import_operation(Importer *importer, Record op);
// The summary, description and source of any record, unless only facts are wanted.
void import_documentation(Importer *importer, Record record, cJSON *json);
void import_traits(Importer *importer, Record op, cJSON *json);

// Adds an item to the array `key`, which is made if need be.
void append_to(cJSON *object, const char *key, cJSON *item);
// The same for a string, unless it is there already.
void append_once(cJSON *object, const char *key, const char *text);
