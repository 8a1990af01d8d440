// What queries/FOLDER/highlights.scm captures in a segment. It is kept with the segment's model,
// and so until that text changes: editors ask for all colours again after each edit.
#pragma once

#include "analysis/lookup.h"
#include "syntax/query.h"

// In the order of the text, with the last pattern that matches each token.
typedef struct Highlights {
  uint32_t count;
  Capture items[];
} Highlights;

const Query *highlights_query(const Analysis *analysis);
// Builds those that the segment models lack.
void analysis_prepare_highlights(Analysis *analysis, const SegmentModels *models);

// They must have been prepared.
static inline const Highlights *model_highlights(const SegmentModel *model) {
  return model->link.highlights;
}
