// Finds how lit would run a test: its suite's configuration, and the build that completes it.
#pragma once

// The strings are owned.
typedef struct {
  char *build;    // the folder that CMake has configured, or NULL
  char *lit_path; // what to hand to lit for this test; NULL if lit could not run it
} TestSuite;

// `toolchain` may be NULL. It only reads files.
TestSuite test_suite_find(const char *path, const char *toolchain);
void test_suite_free(TestSuite *suite);
