#include "languages/common/opcode_table.h"

enum { LARGEST_SLIP = 2 };

static int compare_name(const void *key, const void *entry) {
  const Str *name = key;
  const char *other = ((const OpcodeEntry *)entry)->name;
  for (size_t i = 0; i < name->size; i++)
    if (name->data[i] != other[i] || !other[i])
      return (unsigned char)name->data[i] < (unsigned char)other[i] ? -1 : 1;
  return other[name->size] ? -1 : 0;
}

const OpcodeEntry *opcode_table_find(const OpcodeTable *table, Str name) {
  return bsearch(&name, table->entries, table->count, sizeof *table->entries, compare_name);
}

const OpcodeEntry *opcode_table_nearest(const OpcodeTable *table, Str name) {
  const OpcodeEntry *nearest = NULL;
  unsigned least = LARGEST_SLIP + 1;
  EACH (entry, table->entries, table->count) {
    unsigned distance = str_distance(name, str_of(entry->name), LARGEST_SLIP);
    if (distance < least) {
      least = distance;
      nearest = entry;
    }
  }
  return nearest;
}

void opcode_table_suggest(const OpcodeTable *table, Suggestions *suggestions) {
  EACH (entry, table->entries, table->count)
    vec_push(&suggestions->found,
             (Suggestion){SUGGEST_OPERATION, entry->name, entry->summary, NULL});
}

void opcode_entry_describe(Analysis *analysis, const Op *op, Details *details) {
  (void)analysis;
  const OpcodeEntry *entry = op->info;
  if (entry)
    details->summary = entry->summary;
}

void print_as_written(const Language *language, const Term *term, Buffer *out) {
  (void)language;
  buffer_add(out, term->text);
}
