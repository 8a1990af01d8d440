// What the outline shows.

#include "languages/llvm/hooks.h"

// `*** IR Dump After GVNPass on main ***`
Span llvm_snapshot_title(Str header) {
  static const char *const LEADS[] = {"IR Dump After ", "IR Dump "};
  size_t start = 0;
  for (size_t i = 0; i < COUNT_OF(LEADS) && !start; i++) {
    size_t found = str_find(header, str_of(LEADS[i]));
    start = found == STR_NOT_FOUND ? 0 : found + strlen(LEADS[i]);
  }
  size_t size = str_find(str_from(header, start), STR(" ***"));
  return (Span){(uint32_t)start, (uint32_t)(size == STR_NOT_FOUND ? header.size : start + size)};
}
