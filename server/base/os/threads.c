#include "base/os/threads.h"

#include "base/memory.h"

#include <stdlib.h>
#include <uv.h>

// The limits on nesting are set for this much, whatever the system's own default is.
enum { STACK_BYTES = 8 * 1024 * 1024 };

struct OsThread {
  uv_thread_t handle;
};

static uv_mutex_t *mutex_of(OsLock *lock) {
  void *known = atomic_load(&lock->mutex);
  if (known)
    return known;
  uv_mutex_t *made = xmalloc(sizeof *made);
  if (uv_mutex_init(made))
    abort();
  if (atomic_compare_exchange_strong(&lock->mutex, &known, made))
    return made;
  uv_mutex_destroy(made); // another thread was first
  free(made);
  return known;
}

void os_lock(OsLock *lock) {
  memory_begin_insisting();
  uv_mutex_lock(mutex_of(lock));
}

void os_unlock(OsLock *lock) {
  uv_mutex_unlock(atomic_load(&lock->mutex));
  memory_end_insisting();
}

void os_run_first_time(OsOnce *once, void (*run)(void)) {
  os_lock(&once->lock);
  if (!atomic_load(&once->done)) {
    memory_begin_insisting();
    run();
    memory_end_insisting();
    atomic_store(&once->done, true);
  }
  os_unlock(&once->lock);
}

unsigned os_core_count(void) {
  return uv_available_parallelism();
}

void os_sleep(unsigned milliseconds) {
  uv_sleep(milliseconds);
}

OsThread *os_start_thread(void (*run)(void *context), void *context) {
  OsThread *thread = malloc(sizeof *thread);
  if (!thread)
    return NULL;
  uv_thread_options_t options = {.flags = UV_THREAD_HAS_STACK_SIZE, .stack_size = STACK_BYTES};
  if (uv_thread_create_ex(&thread->handle, &options, run, context) == 0)
    return thread;
  free(thread);
  return NULL;
}

void os_join_thread(OsThread *thread) {
  uv_thread_join(&thread->handle);
  free(thread);
}
