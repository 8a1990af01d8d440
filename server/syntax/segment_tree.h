// A document cut into segments, each of which is parsed and lowered on its own.
//
// The text is first cut into strips, which follow each other without nesting. A strip is either
// some whole sibling statements, or one piece (grammar/common/piece.h) of a statement that is large
// or does not close where its indentation suggests. The strips of such a statement make one
// segment, with a hole wherever a region is left out. Nothing that follows from a segment tree
// depends on where the optional cuts fall.
#pragma once

#include "base/buffer.h"
#include "base/vec.h"
#include "syntax/tally.h"
#include "text/text.h"

typedef struct SegmentTree SegmentTree;
typedef struct Segment Segment;

// A piece of a strip. Lowering takes the statements from these, so the text is scanned only once.
typedef struct {
  uint32_t last_byte : 30; // from the start of the strip
  uint32_t closes : 1, opens : 1;
} PieceEnd;

typedef struct {
  Piece shape;     // of its only piece, or the common indent of its statements
  uint32_t lead;   // from its start to its first significant character
  uint32_t pieces; // how many
  uint32_t depth;  // of the regions inside it
  uint32_t index;
  uint32_t offset;      // in its segment's text, as of the last segment_tree_settle
  PieceEnd *piece_ends; // owned
  Segment *segment;     // NULL while the document is too deep
} Strip;

typedef enum {
  SEGMENT_PLAIN,    // one strip of whole statements
  SEGMENT_SPANNING, // the pieces of one statement
  SEGMENT_HEADLESS, // the same, but the first piece closes a region that nothing opened
  SEGMENT_ROOT,     // a marker, or no text at all, that holds a module or snapshot
} SegmentKind;

// Hole `h` lies just before strip `h`, or at the end if that is the number of strips.
struct Segment {
  SegmentTree *segment_tree;
  uint64_t id;
  SegmentKind kind;
  VEC(Strip *) strips;
  Segment *parent;
  uint32_t hole;        // of the parent, that it lies in
  uint32_t index, end;  // it and its descendants are segments[index .. end)
  uint64_t empty_holes; // a hash of which holes are empty
  bool unclosed;        // it ends with a hole, for want of a closing piece
  bool dirty;           // new, or its text has changed; the user of the segment tree clears this
  void *model;          // the user's
};

typedef VEC(Segment *) Segments;

// A region with only one end.
typedef struct {
  const Segment *segment;
  bool unclosed; // else it was never opened
} Fault;

struct SegmentTree {
  const Syntax *syntax;
  const Text *text;
  uint32_t segment_bytes; // the size to aim for

  VEC(Strip *) strips;
  Indices starts; // of each strip, and then the size of the text
  Buffer window;  // the part of the text that is being cut

  // As of the last segment_tree_settle.
  Segments segments; // parents before their children, and otherwise in the order of the text
  Segments roots;
  VEC(Fault) faults;
  // Past a limit only the first root is kept. Unless it is that of depth, no strips are either.
  Excess excess;
  uint32_t excess_offset;
  uint32_t depth; // of the deepest region
  bool is_log;
  uint64_t last_id;

  // What has changed since the last segment_tree_finish.
  bool reshaped;   // strips came or went, so any segment may be new or have moved
  Segments edited; // whose text changed in place; meaningless if `reshaped`
  Segments dead;
  uint64_t scanned_bytes;
};

void segment_tree_init(SegmentTree *segment_tree, const Syntax *syntax, const Text *text,
                       uint32_t segment_bytes);
void segment_tree_free(SegmentTree *segment_tree);

// Cuts anew around a change of the text: `replaced` is now `size` bytes long.
void segment_tree_edit(SegmentTree *segment_tree, Span replaced, uint32_t size);
// Follows text_move. `shift` is modulo 2^32.
void segment_tree_move(SegmentTree *segment_tree, uint32_t shift);
// Brings the segments up to date with the strips.
void segment_tree_settle(SegmentTree *segment_tree);
// Frees the dead segments and forgets what changed.
void segment_tree_finish(SegmentTree *segment_tree);

// The last strip that starts at or before `offset`, or NULL if the text is empty.
Strip *segment_tree_strip_at(const SegmentTree *segment_tree, uint32_t offset);

static inline Span strip_span(const SegmentTree *segment_tree, const Strip *strip) {
  return (Span){segment_tree->starts.items[strip->index],
                segment_tree->starts.items[strip->index + 1]};
}

// Appends text of the document, with a byte order mark turned into line breaks.
void segment_tree_copy(const SegmentTree *segment_tree, Span span, Buffer *out);
