// Formats the text of one segment. The model says where statements start and how deep they lie, and
// the token tree says the rest.
#pragma once

#include "features/format.h"
#include "features/format_rules.h"

// Makes a run of blanks and tabs `width` times `fill`. The span is in the document, and may be
// right already.
typedef struct {
  Span span;
  uint32_t width;
  char fill;
} Respacing;

typedef VEC(Respacing) Respacings;

typedef struct {
  const Text *text;
  Style style;
  FormatOptions options; // its span is whole lines
  // By region: how much further its content is indented, since its `{` stands on a hanging line.
  // Only regions in holes are listed, and formatting the segment that has the hole adds them.
  Map hangs;
} Formatter;

// The indent of the statements of a region.
int region_indent(const Formatter *formatter, const Region *region);

// `tree` is NULL if the segment has none. The segments around it must have been formatted. Several
// threads may format segments without holes at once.
void format_segment(Formatter *formatter, const SegmentModel *model, const TokenTree *tree,
                    Respacings *out);
