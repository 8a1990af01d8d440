#include "features/demangle.h"

#include "features/subject.h"

#include <setjmp.h>
#include <stdlib.h>

enum { MANGLED_BYTES = 1024, READABLE_BYTES = 2000 };

// NOLINTBEGIN(bugprone-reserved-identifier): the runtime's own names, which no C header declares

#ifdef __APPLE__

char *__cxa_demangle(const char *mangled, char *buffer, size_t *size, int *status);

static bool call_runtime(const char *mangled, Buffer *out) {
  char *readable = __cxa_demangle(mangled, NULL, NULL, NULL);
  if (!readable)
    return false;
  buffer_add_string(out, readable);
  free(readable);
  return true;
}

#else

// A short name can stand for gigabytes. Unlike __cxa_demangle this form allocates nothing and hands
// out its result piece by piece, so it can be left halfway.
int __gcclibcxx_demangle_callback(const char *mangled, void (*add)(const char *, size_t, void *),
                                  void *context);

typedef struct {
  Buffer *out;
  jmp_buf enough;
} Receiver;

static void receive(const char *piece, size_t size, void *context) {
  Receiver *receiver = context;
  buffer_add(receiver->out, (Str){piece, size});
  if (receiver->out->size > READABLE_BYTES)
    longjmp(receiver->enough, 1);
}

static bool call_runtime(const char *mangled, Buffer *out) {
  Receiver receiver = {.out = out};
  if (setjmp(receiver.enough))
    return true;
  return __gcclibcxx_demangle_callback(mangled, receive, &receiver) == 0;
}

#endif

// NOLINTEND(bugprone-reserved-identifier)

bool demangle(Str name, Buffer *out) {
  if (str_starts_with(name, "__Z"))
    name = str_from(name, 1);
  if (!str_starts_with(name, "_Z") || name.size > MANGLED_BYTES)
    return false;
  char *mangled = xstrndup(name.data, name.size);
  Buffer readable = {0};
  bool known = call_runtime(mangled, &readable);
  shorten(&readable, 0, READABLE_BYTES);
  if (known)
    buffer_add(out, buffer_str(&readable));
  buffer_free(&readable);
  free(mangled);
  return known;
}
