#include "logs/passes.h"

#include "logs/lines.h"

// The scope of a pass on functions that call each other is `(f, g)`.
static bool scope_lists(Str scope, Str function) {
  take_prefix(&scope, "(");
  take_suffix(&scope, ")");
  for (; scope.size; scope = str_after(scope, ", "))
    if (str_equal(str_before(scope, ", "), function))
      return true;
  return false;
}

static bool may_show(const PassLog *log, uint32_t index, LogName function) {
  const LogSnapshot *snapshot = &log->snapshots.items[index];
  const LogNameEntry *name = &log->names.items[function];
  if (snapshot->function)
    return false;
  Str scope = str_of(log_name(log, snapshot->scope));
  if (str_starts_with(scope, "("))
    return scope_lists(scope, str_of(name->text));
  if (snapshot->format == LOG_MLIR && !snapshot->is_module)
    return false;
  return name->first <= index && index <= name->last;
}

bool pass_run_for(const PassLog *log, uint32_t index, LogName function, PassRun *run) {
  const LogSnapshot *snapshot = &log->snapshots.items[index];
  *run = (PassRun){index, snapshot->verdict};
  if (!function || (snapshot->function == function && !snapshot->is_module))
    return true;
  // Without a text, or with a diff that names no functions, the whole's verdict is all there is.
  bool is_opaque = snapshot->is_diff || snapshot->is_cut || !snapshot->after.count;
  bool is_unknown = is_opaque ? may_have_changed(snapshot->verdict) : snapshot->has_guessed_partner;
  run->verdict = (Verdict){.kind = is_unknown ? CHANGE_UNKNOWN : CHANGE_NONE};
  bool differs = false;
  EACH (difference, log_differences(log, snapshot->differences), snapshot->differences.count) {
    if (difference->function != function)
      continue;
    verdict_add(&run->verdict, difference->verdict);
    differs = true;
  }
  if (!differs && log->names.items[function].first == index)
    run->verdict.kind = CHANGE_UNKNOWN;
  return differs || snapshot->function == function || may_show(log, index, function);
}

void write_pass_title(const PassLog *log, const LogSnapshot *snapshot, Buffer *out) {
  if (!snapshot->culprit && snapshot->timing == TAKEN_BEFORE)
    buffer_add_string(out, "Before ");
  buffer_add_string(out, log_name(log, snapshot->culprit ? snapshot->culprit : snapshot->pass));
}

void write_pass_note(const PassLog *log, PassRun run, Buffer *out) {
  const LogSnapshot *snapshot = &log->snapshots.items[run.snapshot];
  if (!may_have_changed(run.verdict))
    return;
  if (snapshot->is_cut) {
    buffer_add_string(out, "the snapshot is cut off");
  } else if (snapshot->has_guessed_partner) {
    buffer_add_string(out, "unsure which function or module of this name it is");
  } else if (!snapshot->after.count) {
    buffer_add_string(out, "the compiler printed no IR");
  } else if (run.verdict.kind == CHANGE_UNKNOWN) {
    buffer_add_string(out, snapshot->is_diff ? "the diff names no functions"
                                             : "no earlier snapshot to compare it with");
  } else if (snapshot->suspect != NO_SNAPSHOT) {
    buffer_add_string(out, "may include work of ");
    write_pass_title(log, &log->snapshots.items[snapshot->suspect], out);
    buffer_add_string(out, " outside its loop");
  } else if (!snapshot->culprit) {
    buffer_add_string(out, "changed by passes that the log does not show");
  }
}

const char *change_name(ChangeKind kind) {
  static const char *const NAMES[] = {
      [CHANGE_NONE] = "none", [CHANGE_NUMBERS] = "numbers", [CHANGE_CODE] = "code"};
  return NAMES[kind];
}

void list_logged_functions(const PassLog *log, LoggedFunctions *out) {
  uint32_t *changes = xcalloc(log->names.count, sizeof *changes);
  VEC_EACH (difference, &log->differences)
    changes[difference->function] += difference->verdict.kind == CHANGE_CODE;
  for (LogName name = 1; name < log->names.count; name++)
    if (log->names.items[name].first != NO_SNAPSHOT)
      vec_push(out, (LoggedFunction){name, changes[name]});
  free(changes);
}

LogName find_logged_function(const PassLog *log, const char *name) {
  LogName found = log_find_name(log, str_of(name + (name[0] == '@')));
  return log->names.items[found].first == NO_SNAPSHOT ? 0 : found;
}
