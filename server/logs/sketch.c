#include "logs/sketch.h"

#include <ctype.h>

#include "base/hash.h"
#include "logs/shape.h"

// The words and numbers of a line, without the names of its values and blocks.
static void add_words(Map *words, Str line) {
  for (size_t start = 0; start < line.size;) {
    size_t end = start;
    while (end < line.size && (isalnum((unsigned char)line.data[end]) || line.data[end] == '_'))
      end++;
    bool is_name = start > 0 && (line.data[start - 1] == '%' || line.data[start - 1] == '^');
    if (end > start && !is_name)
      map_insert(words, hash_str((Str){line.data + start, end - start}) | 1)->number = 1;
    start = end + 1;
  }
}

// Each name counts by the order in which the names first appear.
static uint64_t hash_names(uint64_t hash, const LineNames *names, Map *order) {
  VEC_EACH (name, names) {
    MapSlot *slot = map_insert(order, name->key | 1);
    if (!slot->number)
      slot->number = order->count;
    hash = hash_combine(hash, slot->number);
  }
  return hash;
}

Sketch sketch_of(LogReader *reader, LogFormat format, Excerpts excerpts) {
  Listing listing = {0};
  read_listing(reader, excerpts, (ListingOptions){.side = SIDE_AFTER}, &listing);
  Sketch sketch = {.line_count = listing.lines.count};
  LineNames names = {0};
  Map name_order = {0};
  for (uint32_t i = 0; i < listing.lines.count; i++) {
    Str line = listing_line(&listing, i);
    names.count = 0;
    uint64_t shape = line_shape(format, line, &names) | 1;
    sketch.hash = hash_names(hash_combine(sketch.hash, shape), &names, &name_order);
    if (map_insert(&sketch.lines, shape)->number++ == 0)
      add_words(&sketch.words, line);
  }
  vec_free(&names);
  map_free(&name_order);
  listing_free(&listing);
  return sketch;
}

void sketch_free(Sketch *sketch) {
  map_free(&sketch->lines);
  map_free(&sketch->words);
}

// `total` is the sum of the counts in both maps.
static int percent_in_common(const Map *a, const Map *b, uint64_t total) {
  uint64_t shared = 0;
  EACH (slot, a->slots, a->capacity) {
    const MapSlot *other = slot->key ? map_find(b, slot->key) : NULL;
    if (other)
      shared += other->number < slot->number ? other->number : slot->number;
  }
  return total ? (int)(2 * shared * 100 / total) : 100;
}

int lines_in_common(const Sketch *a, const Sketch *b) {
  return percent_in_common(&a->lines, &b->lines, (uint64_t)a->line_count + b->line_count);
}

int words_in_common(const Sketch *a, const Sketch *b) {
  return percent_in_common(&a->words, &b->words, (uint64_t)a->words.count + b->words.count);
}
