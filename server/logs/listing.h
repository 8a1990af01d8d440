// The text of excerpts, spliced together and cleaned of line ends, colours and marks of a diff.
#pragma once

#include "logs/aliases.h"

#define NO_LINE UINT32_MAX

typedef struct {
  Span span;       // in the listing's text, without the line break
  uint64_t offset; // of the line in the log
  uint32_t numbering;
} ListedLine;

typedef struct {
  Buffer text;
  VEC(ListedLine) lines;
} Listing;

typedef enum { SIDE_BEFORE, SIDE_AFTER } Side;

// What one thread needs to make listings. All but `log` starts zeroed.
typedef struct {
  const PassLog *log;
  Buffer raw, line;
  AliasCache aliases;
} LogReader;

typedef struct {
  Side side;
  // The aliases of this table stay as they are. Those of any other are given this table's name for
  // the same value, or else are written out.
  uint32_t aliases;
} ListingOptions;

// Replaces the listing's content.
void read_listing(LogReader *reader, Excerpts excerpts, ListingOptions options, Listing *listing);
void listing_free(Listing *listing);
void log_reader_free(LogReader *reader);

// The line that is at `offset` in the log, or NO_LINE.
uint32_t listing_line_at(const Listing *listing, uint64_t offset);

static inline Str listing_line(const Listing *listing, uint32_t line) {
  return str_slice(buffer_str(&listing->text), listing->lines.items[line].span);
}
