// Assertions and seeded random numbers for the unit tests.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

// Both return whether the expectation held. A failure is printed and counted, and the test goes on.
#define EXPECT(condition) expect_that((condition), __FILE__, __LINE__, "%s", #condition)
#define EXPECT_MESSAGE(condition, ...) expect_that((condition), __FILE__, __LINE__, __VA_ARGS__)

bool expect_that(bool holds, const char *file, int line, const char *format, ...) PRINTF_LIKE(4);
// What `main` returns. A test that expected nothing fails.
int test_result(void);

typedef struct {
  uint64_t state;
} Random;

uint32_t random_below(Random *random, uint32_t bound);
