// The data flow of a listing, as far as its names show it. It tells lines of one shape apart.
#pragma once

#include "logs/align.h"
#include "logs/listing.h"
#include "logs/shape.h"

// The keys of a row.
enum {
  KEY_CONTEXT, // KEY_SOURCES, and the shapes of the rows that use its results
  KEY_SOURCES, // its shape, and in turn the KEY_SOURCES of the rows that define its operands
  KEY_SHAPE,
};

// A line that is not blank.
typedef struct {
  uint32_t line;
  Slice names;
} Row;

// A value or block.
typedef struct {
  uint64_t sources, users; // hashes
  uint32_t row;            // that defines it, or NO_PARTNER
  uint32_t first_mention;  // an index in Structure.names
  uint32_t mentioning_row;
  uint32_t numbering;
  uint32_t partner; // the same value in the listing that this is compared with, or NO_PARTNER
} ListedValue;

typedef struct {
  Listing listing;
  VEC(Row) rows;
  AlignedItems keys; // of each row
  LineNames names;
  VEC(ListedValue) values;
} Structure;

// Fills the rest from `listing`, and reuses its memory.
void read_structure(Structure *structure, LogFormat format);
void structure_free(Structure *structure);

static inline const LineName *row_names(const Structure *structure, uint32_t row) {
  Slice names = structure->rows.items[row].names;
  return names.count ? &structure->names.items[names.first] : NULL;
}

static inline Str row_text(const Structure *structure, uint32_t row) {
  return listing_line(&structure->listing, structure->rows.items[row].line);
}
