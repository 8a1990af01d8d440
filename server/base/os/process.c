#include "base/os/process.h"

#include <fcntl.h>
#include <signal.h>
#include <uv.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef _WIN32
#include <io.h>

void os_start_process(void) {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
}

void os_survive_broken_pipes(void) {}

#else

void os_start_process(void) {
  // Opened only for reading, a closed output still fails each write, as the user asked.
  for (int descriptor = 0; descriptor <= 2; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", O_RDONLY);
#ifdef __GLIBC__
  // Otherwise glibc puts off merging the small blocks of a large answer, and the next key pays.
  mallopt(M_MXFAST, 0);
#endif
}

void os_survive_broken_pipes(void) {
  signal(SIGPIPE, SIG_IGN);
}

#endif

bool os_is_terminal(FILE *stream) {
  return uv_guess_handle(fileno(stream)) == UV_TTY;
}

uint64_t os_clock(void) {
  return uv_hrtime();
}
