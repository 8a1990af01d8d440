#include "base/parallel.h"

#include "base/memory.h"
#include "base/os.h"

typedef struct {
  ParallelTask *task;
  void *context;
  size_t count;
  atomic_size_t next_item;
  atomic_uint next_worker;
  atomic_bool out_of_memory;
} Job;

static void drain(Job *job, unsigned worker) {
  for (size_t item; (item = atomic_fetch_add(&job->next_item, 1)) < job->count;)
    job->task(job->context, item, worker);
}

static void drain_as_helper(void *argument) {
  Job *job = argument;
  drain(job, atomic_fetch_add(&job->next_worker, 1));
}

static void drain_as_caller(void *argument) {
  drain(argument, 0);
}

// No thread may leave while others still work on what it owns.
static void drain_while_memory_lasts(Job *job, void (*drain_as)(void *job)) {
  if (memory_try(drain_as, job))
    return;
  atomic_store(&job->out_of_memory, true);
  atomic_store(&job->next_item, job->count);
}

static void help(void *job) {
  drain_while_memory_lasts(job, drain_as_helper);
}

static size_t worker_count(size_t wanted) {
  if (wanted < 2)
    return 1;
  size_t cores = os_core_count();
  size_t most = cores < PARALLEL_MOST_WORKERS ? cores : PARALLEL_MOST_WORKERS;
  return wanted < most ? wanted : most;
}

void parallel_for(size_t count, size_t grain, ParallelTask *task, void *context) {
  Job job = {.task = task, .context = context, .count = count, .next_worker = 1};
  OsThread *threads[PARALLEL_MOST_WORKERS];
  size_t helpers = worker_count(count / grain) - 1;
  size_t started = 0;
  for (; started < helpers; started++) {
    threads[started] = os_start_thread(help, &job);
    if (!threads[started])
      break;
  }
  drain_while_memory_lasts(&job, drain_as_caller);
  for (size_t i = 0; i < started; i++)
    os_join_thread(threads[i]);
  if (job.out_of_memory)
    memory_give_up();
}
