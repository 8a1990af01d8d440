#include "features/source_links.h"

#include "analysis/cancellation.h"
#include "base/limits.h"
#include "ir/place.h"
#include "ir/walk.h"

void find_source_links(Analysis *analysis, SourceFiles *files, SourceLinks *out) {
  const Language *language = analysis_language(analysis);
  uint32_t locations = 0;
  for (uint32_t i = 0; language->source_location && i < analysis_root_count(analysis); i++) {
    const Region *root = analysis_root(analysis, i);
    for (const Op *op = region_first(root); op && locations < LIMIT_LISTED;
         op = op_next_within(op, root)) {
      if (analysis_is_cancelled(analysis))
        return;
      Arena scratch = {0};
      SourceLocation location = {0};
      if (!(op->flags & OP_HIDDEN) &&
          language->source_location(analysis, op, &scratch, &location) &&
          span_size(location.span)) {
        locations++;
        const char *uri = source_uri(files, &location);
        if (uri)
          vec_push(out, (SourceLink){op_place(op, location.span), uri});
      }
      arena_free(&scratch);
    }
  }
}
