// Allocation that never returns NULL. Without memory, the job inside `memory_try` is left on the
// spot. Outside one, a reserve is spent, and after that the process says so and ends.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

void *xmalloc(size_t size);
void *xcalloc(size_t count, size_t size);
void *xrealloc(void *memory, size_t size);
char *xstrdup(const char *string);
// Copies `size` bytes and adds a NUL.
char *xstrndup(const char *bytes, size_t size);

// Returns false if memory ran out. What the job was changing is then only fit to be freed, and
// what its local variables held is lost.
bool memory_try(void (*job)(void *context), void *context);
// Acts as if memory had just run out on this thread.
_Noreturn void memory_give_up(void);
// Between these two calls, which may nest, the thread acts as it does outside `memory_try`. They
// are for code that must not be left halfway: it holds a lock, or it belongs to a library.
void memory_begin_insisting(void);
void memory_end_insisting(void);
// Sets the reserve aside, unless that is done. Returns false if there is no room for it.
bool memory_keep_reserve(void);
