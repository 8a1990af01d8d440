#include "base/memory.h"

#include "base/os.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The reserve is never written to, and so takes only address space.
enum { RESERVE_BYTES = 64 * 1024 * 1024 };
enum { MOST_RETRIES = 200, RETRY_MILLISECONDS = 10, EXIT_NO_MEMORY = 2 };

static _Thread_local jmp_buf *way_out;
static _Thread_local unsigned insisting;
static void *_Atomic reserve;

static bool can_leave(void) {
  return way_out && !insisting;
}

bool memory_try(void (*job)(void *context), void *context) {
  jmp_buf here;
  jmp_buf *outer = way_out;
  if (setjmp(here)) {
    way_out = outer;
    return false;
  }
  way_out = &here;
  job(context);
  way_out = outer;
  return true;
}

void memory_give_up(void) {
  if (can_leave())
    longjmp(*way_out, 1);
  fputs("ir-lsp: out of memory\n", stderr);
  _Exit(EXIT_NO_MEMORY);
}

void memory_begin_insisting(void) {
  insisting++;
}

void memory_end_insisting(void) {
  insisting--;
}

bool memory_keep_reserve(void) {
  if (!atomic_load(&reserve))
    free(atomic_exchange(&reserve, malloc(RESERVE_BYTES)));
  return atomic_load(&reserve) != NULL;
}

// Another thread may be the one that takes all memory. It is about to run out too, and to free it.
static void make_room(unsigned retries) {
  if (can_leave() || retries == MOST_RETRIES)
    memory_give_up();
  void *spent = atomic_exchange(&reserve, NULL);
  if (!spent)
    os_sleep(RETRY_MILLISECONDS);
  free(spent);
}

void *xmalloc(size_t size) {
  void *memory;
  for (unsigned retries = 0; !(memory = malloc(size ? size : 1)); retries++)
    make_room(retries);
  return memory;
}

void *xcalloc(size_t count, size_t size) {
  void *memory;
  for (unsigned retries = 0; !(memory = calloc(count ? count : 1, size)); retries++)
    make_room(retries);
  return memory;
}

void *xrealloc(void *memory, size_t size) {
  void *moved;
  for (unsigned retries = 0; !(moved = realloc(memory, size ? size : 1)); retries++)
    make_room(retries);
  return moved;
}

char *xstrdup(const char *string) {
  return xstrndup(string, strlen(string));
}

char *xstrndup(const char *bytes, size_t size) {
  char *copy = xmalloc(size + 1);
  if (size)
    memcpy(copy, bytes, size);
  copy[size] = '\0';
  return copy;
}
