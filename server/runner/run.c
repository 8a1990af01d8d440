// Runs a test, through lit where that can run it, and shows what FileCheck has read.
#include "lit/output.h"
#include "lit/words.h"
#include "runner/actions.h"

static const RunLine *run_at_cursor(const TestSession *session) {
  uint32_t offset = session->job->offset;
  if (offset == TEST_ANYWHERE)
    return NULL;
  return lit_run_on_line(session->test, text_line_of(session->test->text, offset));
}

static const FileCheckCall *last_call_of(const LitTest *test, const RunLine *run) {
  const FileCheckCall *last = NULL;
  VEC_EACH (call, &test->calls)
    last = call->run == run ? call : last;
  return last;
}

const FileCheckCall *call_at_cursor(const TestSession *session) {
  const LitTest *test = session->test;
  const RunLine *run = run_at_cursor(session);
  if (run)
    return last_call_of(test, run);
  if (session->job->offset == TEST_ANYWHERE)
    return NULL;
  const Check *check = lit_check_on_line(test, text_line_of(test->text, session->job->offset));
  VEC_EACH (call, &test->calls)
    if (check && call->run && lit_call_has_prefix(call, check->prefix))
      return call;
  return NULL;
}

static const char *keep_in_report(TestSession *session, const char *name, Str content) {
  const char *path = session_write(session, name, content);
  return path ? arena_string(&session->job->report.arena, str_of(path)) : NULL;
}

// Under a name that makes an editor open it in its language.
static void keep_output(TestSession *session, const FileCheckCall *call) {
  Str output = call ? session_output_of(session, call) : STR("");
  if (output.size == 0)
    return;
  const Language *language = language_of_output(output);
  Str stem = str_of(session->name);
  const char *dot = strrchr(session->name, '.');
  stem.size = dot ? (size_t)(dot - stem.data) : stem.size;
  const char *name = arena_format(&session->job->arena, "%.*s.output-%u%s", STR_ARG(stem),
                                  lit_line_number(session->test, call->run->keyword.start),
                                  language ? *language->extensions : ".txt");
  session->job->report.output_path = keep_in_report(session, name, output);
}

const RunLine *report_failures(TestSession *session) {
  TestReport *report = &session->job->report;
  const char *name = arena_format(&session->job->arena, "%s.log", session->name);
  report->log_path = keep_in_report(session, name, buffer_str(&session->log));
  const RunLine *run = lit_read_failures(session->test, buffer_str(&session->log), session->name,
                                         &report->arena, &report->failures);
  const LoggedFailure *first = report->failures.items;
  session_say(session, "%s failed on line %u: %s", session->name,
              lit_line_number(session->test, first->span.start), first->message);
  return run;
}

static void run_directly(TestSession *session) {
  const LitTest *test = session->test;
  const RunLine *only = run_at_cursor(session);
  bool *wanted = session_new_marks(session);
  for (uint32_t i = 0; i < test->runs.count; i++)
    wanted[i] = !only || only == &test->runs.items[i];
  ProgramOutcome outcome = session_run_script(session, SCRIPT_CHECKS, wanted);
  bool must_fail = test->always_fails && !only;
  session->job->succeeded = outcome == (must_fail ? PROGRAM_FAILED : PROGRAM_PASSED);
  if (outcome == PROGRAM_ABORTED)
    return;
  if (must_fail)
    session_say(session, "%s %s.", session->name,
                outcome == PROGRAM_FAILED ? "failed, as its XFAIL expects"
                                          : "passed despite its XFAIL");
  else if (outcome == PROGRAM_FAILED)
    keep_output(session, last_call_of(test, report_failures(session)));
  else if (only && test->runs.count > 1)
    session_say(session, "The RUN on line %u of %s passed.",
                lit_line_number(test, only->keyword.start), session->name);
  else
    session_say(session, "%s passed.", session->name);
}

static ProgramOutcome run_for_output(TestSession *session, const RunLine *run) {
  bool *wanted = session_new_marks(session);
  wanted[run - session->test->runs.items] = true;
  return session_run_script(session, SCRIPT_OUTPUT, wanted);
}

// lit keeps no output, so the line is run once more. If that cannot be done, the failure stands
// without it.
static void add_output_after_lit(TestSession *session, const RunLine *run) {
  const char *message = session->job->message;
  if (session->job->report.failures.items[0].is_of_filecheck &&
      run_for_output(session, run) != PROGRAM_ABORTED)
    keep_output(session, last_call_of(session->test, run));
  session->job->message = message;
}

static void run_through_lit(TestSession *session, const char *lit) {
  static const struct {
    const char *word, *meaning;
  } VERDICTS[] = {
      {"\nPASS: ", "passed in lit"},
      {"\nFLAKYPASS: ", "passed in lit, but not at the first try"},
      {"\nXFAIL: ", "failed in lit, as its XFAIL expects"},
      {"\nXPASS: ", "passed in lit despite its XFAIL"},
      {"\nUNSUPPORTED: ", "was not run: lit finds it unsupported in this build"},
  };
  if (!session->is_saved) {
    session_say(session, "Save %s first: lit reads it from the disk.", session->name);
    return;
  }
  const char *const arguments[] = {lit, "--verbose", session->suite.lit_path, NULL};
  ProgramOutcome outcome = session_run_program(session, arguments);
  if (outcome == PROGRAM_ABORTED)
    return;
  Str log = buffer_str(&session->log);
  for (size_t i = 0; i < COUNT_OF(VERDICTS) && !contains(log, "\nFAIL: "); i++) {
    if (contains(log, VERDICTS[i].word)) {
      session->job->succeeded = outcome == PROGRAM_PASSED;
      session_say(session, "%s %s.", session->name, VERDICTS[i].meaning);
      return;
    }
  }
  bool has_run = contains(log, "\nFAIL: ") || contains(log, "\nUNRESOLVED: ");
  if (has_run || session->suite.build)
    add_output_after_lit(session, report_failures(session));
  else
    run_directly(session); // the suite needs a build system after all, such as Bazel
}

void run_test(TestSession *session) {
  const char *lit = NULL;
  if (session->suite.lit_path) {
    lit = script_find_tool(&session->script, "llvm-lit");
    lit = lit ? lit : script_find_tool(&session->script, "lit");
  }
  if (lit)
    run_through_lit(session, lit);
  else
    run_directly(session);
}

void show_output(TestSession *session) {
  const FileCheckCall *call = call_at_cursor(session);
  if (!call && !run_at_cursor(session))
    call = session->test->calls.items;
  if (!call || !call->run) {
    session_say(session, "No output goes to FileCheck here.");
    return;
  }
  ProgramOutcome outcome = run_for_output(session, call->run);
  if (outcome == PROGRAM_ABORTED)
    return;
  keep_output(session, call);
  session->job->succeeded = outcome == PROGRAM_PASSED && session->job->report.output_path;
  if (outcome == PROGRAM_FAILED)
    report_failures(session);
  else if (!session->job->succeeded && !session->job->message)
    session_say(session, "The RUN on line %u printed nothing.",
                lit_line_number(session->test, call->run->keyword.start));
}
