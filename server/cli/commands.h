// The commands of the program. In each, argv[0] is its name, and the result is the exit code.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

enum { EXIT_FOUND_ERRORS = 1, EXIT_TROUBLE = 2 };

int serve_command(int argc, char **argv);
int check_command(int argc, char **argv);
int format_command(int argc, char **argv);
int dump_command(int argc, char **argv);
int cfg_command(int argc, char **argv);
int disassemble_command(int argc, char **argv);
int passes_command(int argc, char **argv);

// Prints the message and where to find help. Returns EXIT_TROUBLE.
int usage_error(const char *format, ...) PRINTF_LIKE(1);
// Prints each line to standard error, after the name of the program.
void print_problems(const Buffer *problems);
