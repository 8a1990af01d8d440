// Spreads independent work over the cores.
#pragma once

#include <stddef.h>

// What threads write side by side is kept this far apart.
enum { CACHE_LINE_BYTES = 64 };

enum { PARALLEL_MOST_WORKERS = 16 };

// `worker` is below PARALLEL_MOST_WORKERS, and no two calls with the same one overlap.
typedef void ParallelTask(void *context, size_t item, unsigned worker);

// Runs `task` for each of `count` items and waits for all. The caller is worker 0. A thread is
// started only for every `grain` items.
void parallel_for(size_t count, size_t grain, ParallelTask *task, void *context);
