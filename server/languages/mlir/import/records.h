// The records in the output of `llvm-tblgen --dump-json`, and the C++ snippets in them. All of this
// takes NULL and values of the wrong type, and then answers with something empty.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "base/map.h"
#include "languages/dialect_import.h"

#include <cjson/cJSON.h>

typedef const cJSON *Record;

// Why an operation is only partly understood.
enum {
  GAP_PARSER = 1 << 0,
  GAP_DIRECTIVE = 1 << 1,
  GAP_CONSTRAINT = 1 << 2,
  GAP_VERIFIER = 1 << 3,
};

// What the class of a dialect's type stands for if it has no one mnemonic.
#define UNNAMED_TYPE "!"

typedef struct {
  Arena arena;
  bool prose;
  Map records;                  // of the present dump, by name
  const ImportSources *sources; // of that dump
  Map getters; // of a type whose one parameter is any type: "!hw.inout" gives "$.getElementType()"
  Map classes; // of all dumps: "arith::AddIOp" gives "arith.addi", a type "!…", an attribute "#…"
  // Of the operation that is being imported.
  const char *scope;  // its C++ namespace
  cJSON *enums;       // of its dialect
  bool is_upstream;   // its dialect is one of MLIR's, whose C++ is known
  bool has_cpp_terms; // its format has a type or attribute that C++ reads
  const char *format;
  unsigned gaps;
  unsigned steps_left; // records may refer to each other in circles
} Importer;

static inline uint64_t key_of(const char *name) {
  return hash_str(str_of(name)) | 1;
}

const cJSON *record_field(Record record, const char *name);
// "" if it is not set.
const char *field_text(Record record, const char *name);
const char *item_text(const cJSON *item);
int field_number(Record record, const char *name);
// The record that a field or an item of a list refers to.
Record field_record(const Importer *importer, Record record, const char *name);
Record item_record(const Importer *importer, const cJSON *item);
bool record_is(Record record, const char *class_name);
// Where its `def` is, as "Ops.td:12", or "".
const char *record_place(Record record);
// The same with the file's path, or NULL if that is none of the present dump's sources.
const char *record_source(Importer *importer, Record record);
// Whether a walk over records may go on.
bool importer_step(Importer *importer);

// C++ with no blanks or comments, no `mlir::` and `llvm::`, no casts of `$_self`, and `$` for that.
const char *cpp_normalize(Importer *importer, const char *code);
// What a C++ class stands for, as seen from the present scope, or NULL.
const char *cpp_class(Importer *importer, const char *name);
// Matches all of `text` against `pattern`, in which each of up to two `%` takes any text whose
// brackets pair up, and each `#` a list of numbers.
bool cpp_match(Importer *importer, const char *text, const char *pattern, const char *taken[2]);
