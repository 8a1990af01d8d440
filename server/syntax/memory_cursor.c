#include "syntax/memory_cursor.h"

const char *find_stop(const char *at, const char *end, int a, int b) {
  const int stops[] = {a, b, '\n', '\r'};
  // The window grows, so that a stop that does not occur costs no more than the run itself.
  for (size_t window = 256; at < end; window += window < 8192 ? window : 0) {
    const char *limit = (size_t)(end - at) > window ? at + window : end;
    const char *first = limit;
    for (int i = 0; i < 4; i++) {
      const char *found = memchr(at, stops[i], (size_t)(first - at));
      first = found ? found : first;
    }
    if (first != limit)
      return first;
    at = limit;
  }
  return end;
}
