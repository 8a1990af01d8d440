#include "runner/job.h"

#include "runner/actions.h"
#include "workspace/test_document.h"

void test_job_run(TestJob *job) {
  static void (*const ACTIONS[])(TestSession * session) = {
      [TEST_RUN] = run_test,
      [TEST_SHOW_OUTPUT] = show_output,
      [TEST_GENERATE_CHECKS] = generate_and_recheck,
  };
  document_update(job->document, NULL);
  if (!job->document->test) {
    job->message = "This file has no RUN line.";
    return;
  }
  TestSession session;
  if (session_start(&session, job))
    ACTIONS[job->action](&session);
  session_free(&session);
}

void test_report_free(TestReport *report) {
  vec_free(&report->failures);
  arena_free(&report->arena);
  *report = (TestReport){0};
}

void test_job_free(TestJob *job) {
  document_free(job->document);
  test_report_free(&job->report);
  vec_free(&job->edits);
  arena_free(&job->arena);
}
