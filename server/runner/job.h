// One thing that the user has asked of a test. It works on a copy of the text, and may take long.
#pragma once

#include "features/edits.h"
#include "lit/failures.h"
#include "workspace/document.h"

typedef enum { TEST_RUN, TEST_SHOW_OUTPUT, TEST_GENERATE_CHECKS } TestAction;

#define TEST_ANYWHERE UINT32_MAX

// What a run has found, for as long as the text stays the same. A zeroed one is empty.
typedef struct {
  Arena arena;
  LoggedFailures failures;
  const char *log_path;
  const char *output_path; // what FileCheck has read; may be NULL
} TestReport;

typedef struct {
  // Its strings are in `arena`.
  TestAction action;
  Document *document; // owned, and not yet analysed
  uint32_t offset;    // of a RUN line, a check line or a function, or TEST_ANYWHERE
  const char *prefix; // whose checks to generate; may be NULL
  const char *path;   // NULL for a document that is no file
  const char *scratch;
  const char *toolchain; // may be NULL
  double seconds;
  atomic_bool stop;
  Arena arena;

  // The outcome.
  bool succeeded;
  const char *message; // for the user
  TestReport report;
  Edits edits; // of TEST_GENERATE_CHECKS
} TestJob;

// Starts programs and waits for them.
void test_job_run(TestJob *job);
void test_job_free(TestJob *job);
void test_report_free(TestReport *report);
