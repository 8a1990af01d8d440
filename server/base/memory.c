#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory) {
  if (!memory) {
    fputs("ir-lsp: out of memory\n", stderr);
    abort();
  }
  return memory;
}

void *xmalloc(size_t size) {
  return checked(malloc(size ? size : 1));
}

void *xcalloc(size_t count, size_t size) {
  return checked(calloc(count ? count : 1, size));
}

void *xrealloc(void *memory, size_t size) {
  return checked(realloc(memory, size ? size : 1));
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
