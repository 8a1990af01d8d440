#include "logs/structure.h"

#include "base/hash.h"
#include "logs/lines.h"

typedef struct {
  Structure *structure;
  LogFormat format;
  Map value_by_key;
  uint64_t function; // counts them, since each has its own names
} Reading;

static bool starts_function(LogFormat format, Str line) {
  if (format == LOG_MLIR)
    return line.data[line.size - 1] == '{' && str_holds(line, " @");
  return format == LOG_LLVM && line.data[0] != ' ' &&
         (str_starts_with(line, "define ") || str_starts_with(line, "; Another function"));
}

static ListedValue *resolve(Reading *reading, LineName *name, uint32_t numbering) {
  Structure *structure = reading->structure;
  uint64_t scope = reading->function << 32 | (name->is_chosen ? 0 : numbering);
  MapSlot *slot = map_insert(&reading->value_by_key, hash_combine(name->key, scope) | 1);
  // MLIR uses a name again in the next region.
  bool is_new = !slot->number || (name->defines && reading->format == LOG_MLIR &&
                                  structure->values.items[slot->number - 1].row != NO_PARTNER);
  if (is_new) {
    vec_push(&structure->values,
             (ListedValue){.row = NO_PARTNER,
                           .first_mention = (uint32_t)(name - structure->names.items),
                           .mentioning_row = structure->rows.count,
                           .numbering = numbering,
                           .partner = NO_PARTNER});
    slot->number = structure->values.count;
  }
  name->value = (uint32_t)slot->number - 1;
  return &structure->values.items[name->value];
}

static void read_row(Reading *reading, uint32_t line) {
  Structure *structure = reading->structure;
  Str text = listing_line(&structure->listing, line);
  bool is_header = starts_function(reading->format, text);
  reading->function += is_header;
  uint32_t first = structure->names.count;
  uint64_t shape = line_shape(reading->format, text, &structure->names);
  uint64_t sources = shape;
  for (uint32_t i = first; i < structure->names.count; i++) {
    LineName *name = &structure->names.items[i];
    name->defines |= is_header && !name->is_chosen;
    ListedValue *value = resolve(reading, name, structure->listing.lines.items[line].numbering);
    if (name->defines)
      continue;
    sources = hash_combine(sources, value->sources);
    value->users += shape;
  }
  for (uint32_t i = first; i < structure->names.count; i++) {
    ListedValue *value = &structure->values.items[structure->names.items[i].value];
    if (!structure->names.items[i].defines || value->row != NO_PARTNER)
      continue;
    value->row = structure->rows.count;
    // An argument stays the same when the function's attributes change.
    value->sources = (is_header ? 1 : sources) + (i - first);
  }
  vec_push(&structure->rows, (Row){line, {first, structure->names.count - first}});
  vec_push(&structure->keys, (Aligned){{sources, sources, shape}, NO_PARTNER});
}

void read_structure(Structure *structure, LogFormat format) {
  structure->rows.count = structure->keys.count = 0;
  structure->names.count = structure->values.count = 0;
  Reading reading = {.structure = structure, .format = format};
  map_reserve(&reading.value_by_key, structure->listing.lines.count);
  for (uint32_t line = 0; line < structure->listing.lines.count; line++)
    if (!is_blank_line(listing_line(&structure->listing, line)))
      read_row(&reading, line);
  map_free(&reading.value_by_key);
  VEC_EACH (value, &structure->values)
    if (value->row != NO_PARTNER)
      structure->keys.items[value->row].keys[KEY_CONTEXT] += hash_scramble(value->users);
}

void structure_free(Structure *structure) {
  listing_free(&structure->listing);
  vec_free(&structure->rows);
  vec_free(&structure->keys);
  vec_free(&structure->names);
  vec_free(&structure->values);
}
