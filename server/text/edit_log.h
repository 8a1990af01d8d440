// Remembers which parts of a text were written last, and in which order.
#pragma once

#include "base/str.h"
#include "base/vec.h"

// A zeroed log is empty.
typedef struct {
  VEC(Span) written; // the oldest first, each where it is now
} EditLog;

// `replaced` is now `size` bytes long.
void edit_log_add(EditLog *log, Span replaced, uint32_t size);
// Higher for text that was written later. 0 for text that is older than all that is remembered.
uint32_t edit_log_recency(const EditLog *log, Span span);
void edit_log_free(EditLog *log);
