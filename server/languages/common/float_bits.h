// Floating-point numbers that are written as their bits.
#pragma once

#include "base/buffer.h"

typedef struct {
  unsigned exponent_bits, fraction_bits; // the leading bit is not counted
} FloatFormat;

#define FLOAT_HALF ((FloatFormat){5, 10})
#define FLOAT_BRAIN ((FloatFormat){8, 7})
#define FLOAT_SINGLE ((FloatFormat){8, 23})
#define FLOAT_DOUBLE ((FloatFormat){11, 52})

// Prints the shortest decimal that reads back as this number, in a format no wider than a double.
void float_print_bits(FloatFormat format, uint64_t bits, Buffer *out);
// Prints about twelve digits of a number with a 15-bit exponent. `significand` has the leading bit
// at its top.
void float_print_wide(unsigned sign_and_exponent, uint64_t significand, Buffer *out);
// The number that up to 16 hexadecimal digits make.
uint64_t hexadecimal_bits(Str digits);
