// A hover that is being written, and the parts that the hover_*.c files add to it.
#pragma once

#include "features/blocks.h"
#include "features/source_files.h"

// Longer lists end with how many more there are.
enum { CARD_LIST_LIMIT = 12 };

typedef struct {
  Analysis *analysis;
  const Language *language;
  const char *uri;
  SourceFiles *sources;
  Arena arena;
  Buffer *out;
  Buffer code; // collects text for card_code
} Card;

// Starts a line with "label: ".
void card_field(Card *card, const char *label);
// Writes what `code` holds as inline code, and empties it.
void card_code(Card *card);
// Writes "line 12" as a link to that line.
void card_line_link(Card *card, uint32_t offset);
void card_block_link(Card *card, const Region *region, uint32_t block);
// Ends a list of `count` items, of which CARD_LIST_LIMIT at most are written.
void card_list_end(Card *card, uint32_t count);

// hover_block.c
void card_add_block(Card *card, const Region *region, uint32_t block);
// Writes the block of a point and the operation that it is nested in. The point must be in a flow.
void card_add_position(Card *card, Point point);
void card_add_immediate_dominator(Card *card, Point point);

// hover_trace.c
void card_add_incoming(Card *card, const Def *def);
void card_add_reaching_stores(Card *card, const Op *op);
