// `ir-lsp passes`: lists the passes of a log, and what each did.
#include "base/limits.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/options.h"
#include "logs/history.h"
#include "logs/view.h"
#include "lsp/log_json.h"

#include <errno.h>

typedef struct {
  const char *path, *function_name;
  Strings dialects;
  uint32_t diff; // from 1
  bool changed, first_error, json, keep_numbers;
  PassLog log;
  LogName function;
  Buffer out;
} Passes;

static void flush(Buffer *out) {
  fwrite(buffer_str(out).data, 1, out->size, stdout);
  buffer_truncate(out, 0);
}

static int complain(const Passes *passes, const char *problem) {
  fprintf(stderr, "ir-lsp: %s: %s\n", passes->path, problem);
  return EXIT_TROUBLE;
}

static void write_title(const PassLog *log, const LogSnapshot *snapshot, Buffer *out) {
  write_pass_title(log, snapshot, out);
  LogName subject = snapshot->scope ? snapshot->scope : snapshot->function;
  if (!subject)
    return;
  buffer_add_string(out, " on ");
  buffer_add_string(out, log_name(log, subject));
}

static void write_row(const PassLog *log, PassRun run, Buffer *out, Buffer *note) {
  char size[32];
  const char *change = change_name(run.verdict.kind);
  if (run.verdict.added || run.verdict.removed)
    snprintf(size, sizeof size, "+%u -%u", run.verdict.added, run.verdict.removed);
  else
    snprintf(size, sizeof size, "%s", change ? change : "?");
  buffer_format(out, "%6u  %-12s ", run.snapshot + 1, size);
  write_title(log, &log->snapshots.items[run.snapshot], out);
  buffer_truncate(note, 0);
  write_pass_note(log, run, note);
  if (note->size)
    buffer_format(out, "  (%s)", note->data);
  buffer_add_char(out, '\n');
}

static int print_list(Passes *passes) {
  enum { FLUSHED_BYTES = 64 * 1024 };
  const PassLog *log = &passes->log;
  Buffer *out = &passes->out;
  Buffer note = {0};
  bool any = false;
  for (uint32_t i = 0; i < log->snapshots.count; i++) {
    PassRun run;
    if (!pass_run_for(log, i, passes->function, &run) ||
        (passes->changed && !may_have_changed(run.verdict)))
      continue;
    if (passes->json) {
      buffer_add_string(out, any ? ",\n  " : "[\n  ");
      pass_run_write(out, log, run, 1);
    } else {
      write_row(log, run, out, &note);
    }
    any = true;
    if (out->size > FLUSHED_BYTES)
      flush(out);
  }
  if (passes->json)
    buffer_add_string(out, any ? "\n]\n" : "[]\n");
  buffer_free(&note);
  return EXIT_SUCCESS;
}

static int print_diff(Passes *passes) {
  const PassLog *log = &passes->log;
  Buffer *out = &passes->out;
  PassRun run;
  if (passes->diff > log->snapshots.count)
    return usage_error("--diff %u: the log has only %u snapshots", passes->diff,
                       log->snapshots.count);
  if (!pass_run_for(log, passes->diff - 1, passes->function, &run))
    return usage_error("--diff %u: that snapshot does not show '%s'", passes->diff,
                       passes->function_name);
  View view = {0};
  view_pass(log, run.snapshot, passes->function, !passes->keep_numbers, &view);
  Buffer text = {0};
  if (passes->json) {
    buffer_add_string(out, "{\"pass\":");
    pass_run_write(out, log, run, 1);
    member_write(out, "before", view.before.data);
    member_write(out, "after", view.after.data);
    buffer_add_string(out, "}\n");
  } else {
    write_title(log, &log->snapshots.items[run.snapshot], &text);
    buffer_format(out, "--- before %s\n+++ after %s\n", buffer_str(&text).data,
                  buffer_str(&text).data);
    write_unified_diff(buffer_str(&view.before), buffer_str(&view.after), out);
    buffer_truncate(&text, 0);
    write_pass_note(log, run, &text);
    if (text.size)
      fprintf(stderr, "ir-lsp: note: %s\n", text.data);
  }
  buffer_free(&text);
  view_free(&view);
  return EXIT_SUCCESS;
}

static void write_first_error(Passes *passes, FirstError error) {
  const PassLog *log = &passes->log;
  Buffer *out = &passes->out;
  if (passes->json) {
    first_error_write(out, log, error, 1);
  } else if (error.snapshot == NO_SNAPSHOT) {
    buffer_add_string(out, "No snapshot has an error.");
  } else {
    buffer_format(out, "%s:%u: error: %s [%s]\nin snapshot %u: ", passes->path,
                  log_line_at(log, error.offset) + 1, error.message, error.code,
                  error.snapshot + 1);
    write_title(log, &log->snapshots.items[error.snapshot], out);
  }
  buffer_add_char(out, '\n');
}

static int print_first_error(Passes *passes) {
  Projects projects = {0};
  Buffer problems = {0};
  Arena arena = {0};
  Project *project = input_project(&projects, passes->path, &passes->dialects, &problems);
  print_problems(&problems);
  FirstError error =
      find_first_error(&passes->log, passes->function, project->dialects, &arena, NULL);
  write_first_error(passes, error);
  int code = error.snapshot == NO_SNAPSHOT ? EXIT_SUCCESS : EXIT_FOUND_ERRORS;
  code = problems.size ? EXIT_TROUBLE : code;
  arena_free(&arena);
  buffer_free(&problems);
  project_release(project);
  projects_free(&projects);
  return code;
}

static int print(Passes *passes) {
  if (!passes->log.snapshots.count)
    return complain(passes, "not a pass log: no line starts a snapshot");
  if (passes->function_name) {
    passes->function = find_logged_function(&passes->log, passes->function_name);
    if (!passes->function)
      return usage_error("%s shows no function '%s'", passes->path, passes->function_name);
  }
  if (passes->first_error)
    return print_first_error(passes);
  return passes->diff ? print_diff(passes) : print_list(passes);
}

static int read_and_print(Passes *passes, LogSource source) {
  const char *problem = log_read(&passes->log, source, NULL);
  int code = problem ? complain(passes, problem) : print(passes);
  flush(&passes->out);
  buffer_free(&passes->out);
  log_free(&passes->log);
  return code;
}

// A pipe cannot be read twice, so its text is kept.
static int run_on_standard_input(Passes *passes) {
  Buffer content = {0};
  int error = buffer_read_stream(&content, stdin, LIMIT_DOCUMENT_BYTES);
  if (error) {
    buffer_free(&content);
    return complain(passes, error == EFBIG ? "larger than the limit of 1 GiB; save it to a file"
                                           : strerror(error));
  }
  Str bytes = buffer_str(&content);
  Text *text = text_adopt(buffer_take(&content), bytes);
  int code = read_and_print(passes, log_source_of_text(text));
  text_free(text);
  return code;
}

static int run(Passes *passes) {
  if (strcmp(passes->path, "-") == 0)
    return run_on_standard_input(passes);
  LogSource source;
  const char *problem = log_source_open(&source, passes->path);
  return problem ? complain(passes, problem) : read_and_print(passes, source);
}

int passes_command(int argc, char **argv) {
  (void)argc;
  Passes passes = {0};
  const Option options[] = {option_text("--function", "a name", &passes.function_name),
                            option_flag("--changed", &passes.changed),
                            option_number("--diff", &passes.diff),
                            option_flag("--keep-numbers", &passes.keep_numbers),
                            option_flag("--first-error", &passes.first_error),
                            option_list("--dialect", "a file", &passes.dialects),
                            option_flag("--json", &passes.json)};
  Operands operands = {0};
  int code = EXIT_TROUBLE;
  bool is_read = options_read("passes", options, COUNT_OF(options), argv, &operands);
  if (is_read && operands.count != 1) {
    usage_error("passes needs one log, or - for standard input");
  } else if (is_read && passes.diff && passes.first_error) {
    usage_error("--diff and --first-error exclude each other");
  } else if (is_read) {
    passes.path = operands.items[0];
    code = run(&passes);
  }
  vec_free(&operands);
  strings_free(&passes.dialects);
  return code;
}
