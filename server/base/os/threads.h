// Sharing between threads. To spread work over the cores, see base/parallel.h.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// A zeroed lock is free. It takes its memory at the first use.
typedef struct {
  void *_Atomic mutex;
} OsLock;

void os_lock(OsLock *lock);
void os_unlock(OsLock *lock);

// Static, and so zeroed.
typedef struct {
  atomic_bool done;
  OsLock lock;
} OsOnce;

void os_run_first_time(OsOnce *once, void (*run)(void));

// Calls `run` unless that was done. Other threads wait for it.
static inline void os_once(OsOnce *once, void (*run)(void)) {
  if (!atomic_load_explicit(&once->done, memory_order_acquire))
    os_run_first_time(once, run);
}

unsigned os_core_count(void);
void os_sleep(unsigned milliseconds);

typedef struct OsThread OsThread;

// NULL if the system has no thread to give.
OsThread *os_start_thread(void (*run)(void *context), void *context);
// Waits for its end, and frees it.
void os_join_thread(OsThread *thread);
