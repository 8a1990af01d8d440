// This process: its standard streams, its clock, and the signals that end it.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// The first thing that `main` does. It makes the standard streams carry bytes unchanged, and puts
// the null device in the place of a closed one, whose number the next file would otherwise get.
void os_start_process(void);
// From here on, writing to a pipe that nobody reads fails instead of ending the process.
void os_survive_broken_pipes(void);

bool os_is_terminal(FILE *stream);
// Nanoseconds since some moment. It never goes back.
uint64_t os_clock(void);

// SIGINT, SIGTERM and SIGHUP end the process, but not between these two calls, which may nest. So
// files that belong together can be replaced together.
void os_hold_signals(void);
void os_release_signals(void);
