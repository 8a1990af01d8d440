#include "base/parallel.h"

#include "base/os.h"

typedef struct {
  ParallelTask *task;
  void *context;
  size_t count;
  atomic_size_t next_item;
  atomic_uint next_worker;
} Job;

static void drain(Job *job, unsigned worker) {
  for (size_t item; (item = atomic_fetch_add(&job->next_item, 1)) < job->count;)
    job->task(job->context, item, worker);
}

static void help(void *argument) {
  Job *job = argument;
  drain(job, atomic_fetch_add(&job->next_worker, 1));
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
  drain(&job, 0);
  for (size_t i = 0; i < started; i++)
    os_join_thread(threads[i]);
}
