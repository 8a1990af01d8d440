// The model of one document, kept in step with its text, and the cache of what follows from it.
// One thread at a time may use an analysis, since queries fill the cache.
#pragma once

#include "ir/language.h"

#include <stdatomic.h>

// Lets another thread follow and stop an update.
typedef struct {
  atomic_bool cancelled;
  atomic_uint done, total; // in segments
} Progress;

// How much was rebuilt since the analysis was made. Tests assert reuse with these.
typedef struct {
  uint64_t segments_lowered;
  uint64_t trees_parsed, trees_reparsed; // retained ones: afresh, and incrementally
  _Atomic uint64_t ops_checked, dominator_trees, phi_analyses, slot_analyses;
  _Atomic uint64_t graph_blocks; // in those dominator trees
  uint64_t module_parts_checked;
} Counters;

enum { DEFAULT_SEGMENT_BYTES = 4096 };

// `text` and `environment` are borrowed. The text is first read by analysis_update.
Analysis *analysis_new(const Language *language, const Text *text, const void *environment,
                       uint32_t segment_bytes);
void analysis_free(Analysis *analysis);

// To be called after each change of the text: `replaced` is now `size` bytes long.
void analysis_note_edit(Analysis *analysis, Span replaced, uint32_t size);
// The same for text_move, by `shift` modulo 2^32.
void analysis_note_move(Analysis *analysis, uint32_t shift);
// Everything is lowered again by the next update; the old environment must live until that is done.
void analysis_set_environment(Analysis *analysis, const void *environment);
// Brings the model up to date. If it is cancelled it returns false, and the analysis can only be
// freed. `progress` may be NULL.
bool analysis_update(Analysis *analysis, Progress *progress);

const Language *analysis_language(const Analysis *analysis);
const Text *analysis_text(const Analysis *analysis);
const void *analysis_environment(const Analysis *analysis);
const Counters *analysis_counters(const Analysis *analysis);

// The top levels: one for each `// -----` chunk or snapshot, in order. There is always one.
uint32_t analysis_root_count(const Analysis *analysis);
Region *analysis_root(const Analysis *analysis, uint32_t index);

// Holds the model and the cached trees to their invariants. Returns what is wrong, or NULL. Slow.
const char *analysis_self_check(Analysis *analysis);
