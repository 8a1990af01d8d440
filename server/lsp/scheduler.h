// Each open document has a queue of tasks and does them in order, a turn at a time: short turns on
// the loop's thread, long ones on libuv's pool.
#pragma once

#include "lsp/state.h"

// NULL if it is not open.
OpenDocument *scheduler_find(const Server *server, const char *uri);
// The first task must be a TASK_OPEN.
OpenDocument *scheduler_add(Server *server, const char *uri, const Language *language);
void scheduler_enqueue(OpenDocument *open, Task task);
// Takes turns until the queue is empty or another thread has the document.
void scheduler_advance(OpenDocument *open);
// Drops its tasks and stops its work. It must not be used afterwards.
void scheduler_remove(OpenDocument *open);
