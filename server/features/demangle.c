#include "features/demangle.h"

#include "features/demangle_microsoft.h"
#include "features/subject.h"

enum { MOST_MANGLED_BYTES = 8192 };

#ifdef IR_LSP_LIBIBERTY

// The demangler's header would bring in libiberty.h, which has an xmalloc of its own.
#define LIBIBERTY_H
#include <libiberty/demangle.h>
#include <setjmp.h>

// A short name can stand for gigabytes. libiberty hands out its result piece by piece, so it can be
// left halfway.
typedef struct {
  Buffer *out;
  size_t limit;
  jmp_buf enough;
} Receiver;

static void receive(const char *piece, size_t size, void *context) {
  Receiver *receiver = context;
  buffer_add(receiver->out, (Str){piece, size});
  // libiberty holds memory only while it hands out an identifier that is not ASCII.
  bool is_ascii = true;
  EACH (c, piece, size)
    is_ascii &= (unsigned char)*c < 0x80;
  if (receiver->out->size > receiver->limit && is_ascii)
    longjmp(receiver->enough, 1);
}

static bool demangle_itanium_or_rust(const char *mangled, size_t limit, Buffer *out) {
  Receiver receiver = {.out = out, .limit = limit};
  if (setjmp(receiver.enough))
    return true;
  // Rust's legacy names are also valid Itanium names, which read badly.
  if (rust_demangle_callback(mangled, 0, receive, &receiver))
    return true;
  buffer_truncate(out, 0);
  return cplus_demangle_v3_callback(mangled, DMGL_PARAMS | DMGL_ANSI, receive, &receiver);
}

#else

static bool demangle_itanium_or_rust(const char *mangled, size_t limit, Buffer *out) {
  (void)mangled;
  (void)limit;
  (void)out;
  return false;
}

#endif

bool demangle(const Language *language, Str written, size_t limit, Buffer *out) {
  Str name = bare_name(language, written);
  // LLVM's mark for a name that gets no prefix, and Apple's prefix.
  if (str_starts_with(name, "\\01"))
    name = str_from(name, strlen("\\01"));
  if (str_starts_with(name, "__Z") || str_starts_with(name, "__R"))
    name = str_from(name, 1);
  if (name.size > MOST_MANGLED_BYTES)
    return false;
  Buffer readable = {0};
  bool known = false;
  if (str_starts_with(name, "_Z") || str_starts_with(name, "_R")) {
    char *mangled = xstrndup(name.data, name.size);
    known = demangle_itanium_or_rust(mangled, limit, &readable) && readable.size;
    free(mangled);
  } else if (str_starts_with(name, "?")) {
    known = demangle_microsoft(name, &readable);
  }
  shorten(&readable, 0, limit);
  if (known)
    buffer_add(out, buffer_str(&readable));
  buffer_free(&readable);
  return known;
}
