// Runs a test's tools for their output, writes a function's checks from it, and has FileCheck judge
// the result before it is offered.
#include "features/lit/generate.h"

#include "runner/actions.h"

typedef VEC(CallOutput) CallOutputs;

// The group that the job names, by a prefix or by the check line at its cursor, or LIT_NONE.
static uint32_t named_group(const TestSession *session, const uint32_t *groups) {
  const LitTest *test = session->test;
  const char *name = session->job->prefix;
  const CheckPrefix *prefix = name ? lit_prefix_named(test, str_of(name)) : NULL;
  const FileCheckCall *named = name ? NULL : call_at_cursor(session);
  VEC_EACH (call, &test->calls)
    if (prefix && lit_call_has_prefix(call, (uint32_t)(prefix - test->prefixes.items)))
      named = call;
  return named ? groups[named - test->calls.items] : LIT_NONE;
}

// Returns the new text, and in `inserted` where the new lines are in it.
static Text *with_edits(const LitTest *test, const GeneratedChecks *generated, Span *inserted) {
  Buffer text = {0};
  uint32_t at = 0;
  for (uint32_t i = 0; i < generated->edits.count; i++) {
    const Edit *edit = &generated->edits.items[i];
    buffer_add(&text, lit_text(test, (Span){at, edit->span.start}));
    if (i == generated->insertion)
      *inserted = (Span){(uint32_t)text.size, (uint32_t)(text.size + strlen(edit->text))};
    buffer_add_string(&text, edit->text);
    at = edit->span.end;
  }
  buffer_add(&text, str_from(test->source, at));
  Text *result = text_new(buffer_str(&text));
  buffer_free(&text);
  return result;
}

// Another function's checks may be out of date too, and then no edit of this one could pass.
static void judge_failures(TestSession *session, const GeneratedChecks *generated,
                           const LitTest *edited, Span inserted, bool has_passed) {
  LoggedFailures failures = {0};
  lit_read_failures(edited, buffer_str(&session->log), session->name, &session->job->arena,
                    &failures);
  const LoggedFailure *own = NULL;
  VEC_EACH (failure, &failures)
    if (!own && inserted.start <= failure->span.start && failure->span.start < inserted.end)
      own = failure;
  const LoggedFailure *first = own ? own : failures.items;
  session->job->succeeded = !own && !has_passed;
  if (session->job->succeeded)
    session_say(session, "Wrote the checks, but FileCheck fails on line %u: %s",
                lit_line_number(edited, first->span.start), first->message);
  else if (own && generated->has_earlier_namesake)
    session_say(session, "Nothing was changed: the new checks match an earlier function of the "
                         "same name. Give that one its checks first.");
  else
    session_say(session, "Nothing was changed, since FileCheck would then fail at '%.*s': %s",
                STR_ARG(lit_text(edited, first->span)), first->message);
  vec_free(&failures);
}

// The RUN lines of the edited test are the same, so its calls read the outputs that were kept.
static void recheck(TestSession *session, const GeneratedChecks *generated, const bool *wanted) {
  bool has_passed = session_run_script(session, SCRIPT_RECHECK, wanted) == PROGRAM_PASSED;
  Span inserted = {0};
  Text *text = with_edits(session->test, generated, &inserted);
  LitTest *edited = lit_test_read(text);
  if (!edited || edited->runs.count != session->test->runs.count) {
    session_say(session, "Nothing was changed, since the new checks would change the RUN lines.");
  } else if ((session->script.file = session_write(session, session->name, edited->source))) {
    session->script.test = edited;
    ProgramOutcome outcome = session_run_script(session, SCRIPT_RECHECK, wanted);
    session->script.test = session->test;
    session->job->succeeded = outcome == PROGRAM_PASSED;
    if (outcome == PROGRAM_PASSED)
      session_say(session, "Wrote the checks, and FileCheck passes.");
    else if (outcome == PROGRAM_FAILED)
      judge_failures(session, generated, edited, inserted, has_passed);
  }
  lit_test_free(edited);
  text_free(text);
}

// Returns false if another group should be tried, since this one has no checks to write.
static bool generate_for_group(TestSession *session, const Op *function, const uint32_t *groups,
                               uint32_t group) {
  const LitTest *test = session->test;
  TestJob *job = session->job;
  bool *wanted = session_new_marks(session);
  CallOutputs outputs = {0};
  for (uint32_t i = 0; i < test->calls.count; i++) {
    if (groups[i] == group && call_checks_output_at(&test->calls.items[i], job->offset)) {
      wanted[test->calls.items[i].run - test->runs.items] = true;
      vec_push(&outputs, (CallOutput){.call = i});
    }
  }
  if (outputs.count == 0)
    return false;
  ProgramOutcome outcome = session_run_script(session, SCRIPT_OUTPUT, wanted);
  if (outcome == PROGRAM_FAILED)
    report_failures(session);
  GeneratedChecks generated = {0};
  const char *refusal = NULL;
  if (outcome == PROGRAM_PASSED) {
    VEC_EACH (output, &outputs)
      output->text = session_output_of(session, &test->calls.items[output->call]);
    refusal = generate_checks(job->document, function, outputs.items, outputs.count, &job->arena,
                              &generated);
    if (refusal)
      session_say(session, "%s", refusal);
    else
      recheck(session, &generated, wanted);
  }
  if (job->succeeded)
    job->edits = generated.edits;
  else
    vec_free(&generated.edits);
  vec_free(&outputs);
  return !generated.lacks_function;
}

void generate_and_recheck(TestSession *session) {
  TestJob *job = session->job;
  const Op *function =
      job->offset == TEST_ANYWHERE ? NULL : function_to_check(job->document, job->offset);
  if (!function) {
    session_say(session, "Put the cursor in a function first.");
    return;
  }
  session_say(session, "No RUN line hands its output to FileCheck.");
  const uint32_t *groups = group_calls(session->test, &job->arena);
  uint32_t named = named_group(session, groups);
  for (uint32_t group = 0; group < session->test->calls.count; group++)
    if ((named == LIT_NONE || named == group) &&
        generate_for_group(session, function, groups, group))
      return;
}
