#include "languages/common/float_bits.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static void print_not_finite(bool has_fraction, bool quiet, Buffer *out) {
  buffer_add_string(out, !has_fraction ? "infinity" : quiet ? "NaN" : "NaN (signalling)");
}

// `tolerance` is how far a decimal may be off and still round to `value`.
static void print_shortest(double value, double tolerance, Buffer *out) {
  char text[32];
  for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    double error = fabs(strtod(text, NULL) - value);
    if (error == 0 || error < tolerance)
      break;
  }
  // `%g` writes 100 as 1e+02.
  if (strstr(text, "e+") && value < 1e15)
    buffer_format(out, "%.0f", value);
  else
    buffer_add_string(out, text);
}

void float_print_bits(FloatFormat format, uint64_t bits, Buffer *out) {
  uint64_t leading_bit = (uint64_t)1 << format.fraction_bits;
  uint64_t fraction = bits & (leading_bit - 1);
  int highest_exponent = (1 << format.exponent_bits) - 1;
  int exponent = (int)(bits >> format.fraction_bits) & highest_exponent;
  if (bits >> (format.fraction_bits + format.exponent_bits) & 1)
    buffer_add_char(out, '-');
  if (exponent == highest_exponent) {
    print_not_finite(fraction, fraction & leading_bit >> 1, out);
    return;
  }
  int last_place = (exponent ? exponent : 1) - highest_exponent / 2 - (int)format.fraction_bits;
  double value = ldexp((double)(exponent ? fraction | leading_bit : fraction), last_place);
  // Below a power of two the numbers are twice as dense.
  print_shortest(value, ldexp(fraction ? 0.5 : 0.25, last_place), out);
}

void float_print_wide(unsigned sign_and_exponent, uint64_t significand, Buffer *out) {
  enum { SIGN = 0x8000, HIGHEST_EXPONENT = 0x7fff, TOP_BIT = 63, SAFE_EXPONENT = 900 };
  int exponent = (int)(sign_and_exponent & HIGHEST_EXPONENT);
  if (sign_and_exponent & SIGN)
    buffer_add_char(out, '-');
  if (exponent == HIGHEST_EXPONENT) {
    print_not_finite(significand << 1, significand >> (TOP_BIT - 1) & 1, out);
    return;
  }
  int last_place = (exponent ? exponent : 1) - HIGHEST_EXPONENT / 2 - TOP_BIT;
  if (!significand || abs(last_place) < SAFE_EXPONENT) {
    buffer_format(out, "%.12g", ldexp((double)significand, last_place));
    return;
  }
  double logarithm = log10((double)significand) + last_place * log10(2);
  buffer_format(out, "%.9ge%+.0f", pow(10, logarithm - floor(logarithm)), floor(logarithm));
}

uint64_t hexadecimal_bits(Str digits) {
  char text[17] = {0};
  memcpy(text, digits.data, digits.size < sizeof text ? digits.size : sizeof text - 1);
  return strtoull(text, NULL, 16);
}
