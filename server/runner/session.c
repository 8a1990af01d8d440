#include "runner/session.h"

#include "base/limits.h"
#include "base/os.h"
#include "workspace/test_document.h"

enum { NANOSECONDS = 1000 * 1000 * 1000 };

void session_say(TestSession *session, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  session->job->message = arena_vformat(&session->job->arena, format, arguments);
  va_end(arguments);
}

const char *session_write(TestSession *session, const char *name, Str content) {
  const char *path = arena_format(&session->job->arena, "%s/%s", session->job->scratch, name);
  const char *problem = os_replace_file(path, content);
  if (problem)
    session_say(session, "Cannot write %s: %s.", path, problem);
  return problem ? NULL : path;
}

// Editors change the encoding, the line breaks and the end of a file as they load it.
static void keep_essentials(Str text, Buffer *out) {
  EACH (c, text.data, text.size)
    if (*c != '\r' && (unsigned char)*c < 0x80)
      buffer_add_char(out, *c);
  while (out->size > 0 && out->data[out->size - 1] == '\n')
    buffer_truncate(out, out->size - 1);
}

static bool is_saved(const char *path, Str text) {
  Buffer file = {0};
  Buffer saved = {0};
  Buffer open = {0};
  bool is_read = os_file_status(path).kind == OS_FILE &&
                 buffer_read_file(&file, path, 2 * (size_t)LIMIT_TEST_BYTES) == 0;
  keep_essentials(buffer_str(&file), &saved);
  keep_essentials(text, &open);
  bool is_same = is_read && str_equal(buffer_str(&saved), buffer_str(&open));
  buffer_free(&file);
  buffer_free(&saved);
  buffer_free(&open);
  return is_same;
}

static const char *folder_of(TestJob *job) {
  char *folder = job->path ? path_parent(job->path) : NULL;
  const char *kept = folder ? arena_string(&job->arena, str_of(folder)) : job->scratch;
  free(folder);
  return kept;
}

// Unsaved text is run from a copy with the same name.
bool session_start(TestSession *session, TestJob *job) {
  const LitTest *test = job->document->test->lit;
  *session = (TestSession){.job = job,
                           .test = test,
                           .is_saved = job->path && is_saved(job->path, test->source),
                           .deadline = os_clock() + (uint64_t)(job->seconds * NANOSECONDS)};
  session->name = job->path
                      ? path_name(job->path)
                      : arena_format(&job->arena, "test%s", *job->document->language->extensions);
  if (job->path)
    session->suite = test_suite_find(job->path, job->toolchain);
  const char *problem = os_make_folder(arena_format(&job->arena, "%s/Output", job->scratch));
  if (problem) {
    session_say(session, "Cannot make %s: %s.", job->scratch, problem);
    return false;
  }
  session->script = (ScriptOptions){
      .test = test,
      .file = session->is_saved ? job->path : session_write(session, session->name, test->source),
      .folder = folder_of(job),
      .scratch = job->scratch,
      .toolchain = job->toolchain,
      .build = session->suite.build,
      .arena = &job->arena};
  return session->script.file != NULL;
}

void session_free(TestSession *session) {
  test_suite_free(&session->suite);
  buffer_free(&session->log);
}

// For the tools that other tools start.
static const char *path_setting(TestSession *session) {
  const char *toolchain = session->job->toolchain;
  const char *inherited = getenv("PATH");
  Buffer setting = {0};
  buffer_add_string(&setting, "PATH=");
  if (session->suite.build)
    buffer_format(&setting, "%s/bin" PATH_LIST_SEPARATOR, session->suite.build);
  if (toolchain)
    buffer_format(&setting, "%s" PATH_LIST_SEPARATOR "%s/bin" PATH_LIST_SEPARATOR, toolchain,
                  toolchain);
  buffer_add_string(&setting, inherited ? inherited : "/usr/bin");
  const char *kept = arena_string(&session->job->arena, buffer_str(&setting));
  buffer_free(&setting);
  return kept;
}

ProgramOutcome session_run_program(TestSession *session, const char *const *arguments) {
  TestJob *job = session->job;
  uint64_t now = os_clock();
  uint64_t left = session->deadline > now ? session->deadline - now : 0;
  OsProgramCall call = {.arguments = arguments,
                        .folder = job->scratch,
                        .environment = (const char *const[]){path_setting(session), NULL},
                        .merge_errors = true,
                        .most_bytes = LIMIT_TEST_OUTPUT_BYTES,
                        .seconds = (double)left / NANOSECONDS + 0.001,
                        .stop = &job->stop};
  OsProgramResult result = os_run_program(&call);
  buffer_free(&session->log);
  session->log = result.output;
  result.output = (Buffer){0};
  ProgramOutcome outcome = PROGRAM_ABORTED;
  if (result.not_started)
    session_say(session, "Cannot run %s: %s.", *arguments, result.not_started);
  else if (result.stopped)
    session_say(session, "%s was stopped.", session->name);
  else if (result.timed_out)
    session_say(session, "%s was stopped after %g s (lit.timeoutSeconds).", session->name,
                job->seconds);
  else
    outcome = result.succeeded ? PROGRAM_PASSED : PROGRAM_FAILED;
  os_program_result_free(&result);
  return outcome;
}

ProgramOutcome session_run_script(TestSession *session, ScriptMode mode, const bool *wanted) {
  session->script.mode = mode;
  if (mode != SCRIPT_RECHECK)
    VEC_EACH (call, &session->test->calls)
      os_remove(script_output_path(&session->script, call));
  const char *bash = script_find_tool(&session->script, "bash");
  Buffer script = {0};
  const char *problem = bash ? script_write(&session->script, wanted, &script)
                             : script_missing_tool(&session->script, "bash");
  const char *path = problem ? NULL : session_write(session, "run.sh", buffer_str(&script));
  buffer_free(&script);
  if (problem)
    session_say(session, "%s", problem);
  return path ? session_run_program(session, (const char *const[]){bash, path, NULL})
              : PROGRAM_ABORTED;
}

bool *session_new_marks(TestSession *session) {
  return ARENA_NEW(&session->job->arena, bool, session->test->runs.count);
}

Str session_output_of(TestSession *session, const FileCheckCall *call) {
  Buffer output = {0};
  if (buffer_read_file(&output, script_output_path(&session->script, call),
                       LIMIT_TEST_OUTPUT_BYTES))
    buffer_truncate(&output, 0);
  Str kept = {arena_string(&session->job->arena, buffer_str(&output)), output.size};
  buffer_free(&output);
  return kept;
}
