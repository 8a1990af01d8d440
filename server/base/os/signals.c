// A thread waits for the signals, because a handler could neither take a lock nor remove a folder.
// It starts only once there is something to protect.
#include "base/os/signals.h"

#include "base/vec.h"

#include <signal.h>
#include <uv.h>

typedef struct {
  void (*clean)(void *context);
  void *context;
} Cleanup;

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static uv_once_t started = UV_ONCE_INIT;
static uv_loop_t loop;
static uv_signal_t watchers[COUNT_OF(ENDING_SIGNALS)];
static uv_mutex_t held; // guards `cleanups` too
static VEC(Cleanup) cleanups;

static void on_signal(uv_signal_t *watcher, int number) {
  uv_mutex_lock(&held);
  while (cleanups.count > 0) {
    Cleanup cleanup = vec_pop(&cleanups);
    cleanup.clean(cleanup.context);
  }
  // The parent is to see that the signal ended us. Windows cannot raise them all.
  uv_signal_stop(watcher);
#ifndef _WIN32
  raise(number);
#endif
  _Exit(128 + number);
}

static void wait_for_signals(void *unused) {
  (void)unused;
  uv_run(&loop, UV_RUN_DEFAULT);
}

// As under `nohup`.
static bool is_ignored(int number) {
#ifdef _WIN32
  (void)number;
  return false;
#else
  struct sigaction action;
  return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
#endif
}

static void start(void) {
  if (uv_mutex_init_recursive(&held))
    abort();
  if (uv_loop_init(&loop))
    return;
  for (size_t i = 0; i < COUNT_OF(watchers); i++) {
    uv_signal_init(&loop, &watchers[i]);
    if (!is_ignored(ENDING_SIGNALS[i]))
      uv_signal_start(&watchers[i], on_signal, ENDING_SIGNALS[i]);
  }
  uv_thread_t thread;
  if (uv_thread_create(&thread, wait_for_signals, NULL) == 0)
    return;
  for (size_t i = 0; i < COUNT_OF(watchers); i++)
    uv_signal_stop(&watchers[i]);
}

void os_hold_signals(void) {
  uv_once(&started, start);
  uv_mutex_lock(&held);
}

void os_release_signals(void) {
  uv_mutex_unlock(&held);
}

void signals_add_cleanup(void (*clean)(void *context), void *context) {
  vec_push(&cleanups, (Cleanup){clean, context});
}

void signals_remove_cleanup(const void *context) {
  for (uint32_t i = 0; i < cleanups.count; i++) {
    if (cleanups.items[i].context == context) {
      vec_splice(&cleanups, i, 1, 0);
      return;
    }
  }
}
