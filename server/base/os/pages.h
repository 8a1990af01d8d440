// Large pages. The first touch of each small page of memory costs a fault, which adds up to a fifth
// of the time to open a large document.
#pragma once

#include <stddef.h>

enum { OS_LARGE_PAGE_BYTES = 2 * 1024 * 1024 };

// Asks for large pages wherever a whole one fits in the range. Only Linux has a way to.
void os_prefer_large_pages(void *memory, size_t size);
