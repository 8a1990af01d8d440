// Each of these sets the outcome of the session's job.
#pragma once

#include "runner/session.h"

void run_test(TestSession *session);
void show_output(TestSession *session);
void generate_and_recheck(TestSession *session);

// The call that the job's offset means, by its RUN line or its check line, or NULL.
const FileCheckCall *call_at_cursor(const TestSession *session);
// Puts what the last program has logged into the report, and returns the RUN line that has failed.
const RunLine *report_failures(TestSession *session);
