#include "base/os/pages.h"

#include <stdint.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

void os_prefer_large_pages(void *memory, size_t size) {
  size_t skipped = -(uintptr_t)memory % OS_LARGE_PAGE_BYTES;
  if (size < skipped + OS_LARGE_PAGE_BYTES)
    return;
#ifdef MADV_HUGEPAGE
  size_t pages = (size - skipped) / OS_LARGE_PAGE_BYTES;
  madvise((char *)memory + skipped, pages * OS_LARGE_PAGE_BYTES, MADV_HUGEPAGE);
#endif
}
