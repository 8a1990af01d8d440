#include "features/source_map.h"

#include "analysis/lookup.h"
#include "base/limits.h"
#include "base/os.h"

static SourceMatch match_of(SourceFiles *files, Span span, const SourceLocation *place,
                            uint32_t depth) {
  return (SourceMatch){span, source_file_of(files, place), place->line, place->column, depth};
}

// In the indentation or at the end of a line, the cursor means the statement on that line.
static const Op *statement_at(Analysis *analysis, uint32_t offset) {
  const Text *text = analysis_text(analysis);
  Span line = text_line(text, text_line_of(text, offset));
  uint32_t first = line.start;
  while (first < line.end && (unsigned char)text_byte(text, first) <= ' ')
    first++;
  const Op *op = analysis_locate(analysis, offset > first ? offset : first).op;
  op = op ? op : analysis_locate(analysis, first).op;
  return op && op->flags & OP_PARAMETERS ? op_parent(op) : op;
}

void find_sources_at(Analysis *analysis, uint32_t offset, SourceFiles *files, SourceMatches *out) {
  const Op *op = statement_at(analysis, offset);
  SourceEntry entry;
  if (!op || !source_of_op(analysis, op, files->arena, &entry))
    return;
  const SourceLocation *place = &entry.location;
  for (uint32_t depth = 0; place && depth <= LIMIT_INLINED_CALLS; place = place->caller, depth++)
    if (place->file && place->line)
      vec_push(out, match_of(files, entry.span, place, depth));
}

static bool is_in_file(SourceFiles *files, const SourceLocation *place, const char *real_path) {
  const char *found = place->file ? source_file_of(files, place)->real_path : NULL;
  return found && path_equal(found, real_path);
}

void find_ir_from(const SourceIndex *index, const char *path, uint32_t line, SourceFiles *files,
                  SourceMatches *out) {
  char *real_path = path_resolve(path);
  for (uint32_t i = 0; real_path && i < index->entries.count && out->count < LIMIT_LISTED; i++) {
    const SourceEntry *entry = &index->entries.items[i];
    const SourceLocation *place = &entry->location;
    for (uint32_t depth = 0; place && depth <= LIMIT_INLINED_CALLS;
         place = place->caller, depth++) {
      if (place->line == line && is_in_file(files, place, real_path)) {
        vec_push(out, match_of(files, entry->span, place, depth));
        break;
      }
    }
  }
  free(real_path);
}
