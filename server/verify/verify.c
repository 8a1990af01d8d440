// Gathers what the checks found, and what the segment tree found, into one list.

#include "verify/verify.h"

#include "base/limits.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "syntax/segment.h"
#include "verify/expected_errors.h"
#include "verify/phases.h"

static Span first_token_of(const SegmentTree *segment_tree, const Strip *strip) {
  uint32_t start = strip_span(segment_tree, strip).start + strip->lead;
  return (Span){start, start + 1};
}

static Span last_token_of(const SegmentTree *segment_tree, const Strip *strip) {
  uint32_t end = strip_span(segment_tree, strip).end;
  return (Span){end - 1, end};
}

static void add(Diagnostics *out, const DiagnosticKind *kind, Span span, const char *message) {
  vec_push(out, (Diagnostic){.kind = kind,
                             .severity = kind->severity,
                             .span = span,
                             .op_start = span.start,
                             .message = message});
}

// The error stands where the closer is missing, as far as indentation tells.
static void add_unclosed(Analysis *analysis, const Segment *segment, Diagnostics *out) {
  const SegmentTree *segment_tree = &analysis->segment_tree;
  const Strip *opener = vec_last(&segment->strips);
  const Strip *last = segment_tree_strip_at(
      segment_tree, segment_hole_place(segment, segment->strips.count).end - 1);
  if (last->shape.kind == PIECE_BLANK)
    last = segment_tree->strips.items[last->index - 1];
  add(out, DIAG_UNCLOSED_REGION, last_token_of(segment_tree, last),
      arena_format(&analysis->scratch, "expected '%s' after this, to close the region",
                   analysis->language->closer));
  vec_last(out).note = "the region opens here";
  vec_last(out).note_span = last_token_of(segment_tree, opener);
}

static void add_unopened(Analysis *analysis, const Segment *segment, Diagnostics *out) {
  const SegmentTree *segment_tree = &analysis->segment_tree;
  const Strip *closer = segment->strips.items[0];
  const Strip *first = segment_tree_strip_at(segment_tree, segment_hole_place(segment, 0).start);
  // A header that needs the region has said so itself.
  const Op *header = op_previous_significant(segment_model(segment)->ops);
  if (first != closer && header && header->state & FAILED_LOWERING)
    return;
  const char *format = first == closer ? "this '%s' closes no region"
                                       : "no region is opened before this, but a '%s' closes one";
  add(out, DIAG_UNOPENED_REGION, first_token_of(segment_tree, first),
      arena_format(&analysis->scratch, format, analysis->language->closer));
  vec_last(out).note = first == closer ? NULL : "the region closes here";
  vec_last(out).note_span = first_token_of(segment_tree, closer);
}

static void add_excess(Analysis *analysis, Diagnostics *out) {
  static const struct {
    const char *what;
    int limit;
  } EXCESSES[] = {
      [TOO_MANY_STATEMENTS] = {"there are more statements", LIMIT_STATEMENTS},
      [TOO_MANY_DELIMITERS] = {"there are more starts and ends of regions", LIMIT_DELIMITERS},
      [TOO_MANY_MARKERS] = {"there are more split markers and snapshots", LIMIT_MARKERS},
      [TOO_MANY_WORDS] = {"this statement or line has more words", LIMIT_WORDS},
      [TOO_DEEP] = {"regions nest deeper", LIMIT_REGION_DEPTH},
  };
  const SegmentTree *segment_tree = &analysis->segment_tree;
  add(out, DIAG_LIMIT, (Span){segment_tree->excess_offset, segment_tree->excess_offset + 1},
      arena_format(&analysis->scratch, "%s than the limit of %d, so the document is not analysed",
                   EXCESSES[segment_tree->excess].what, EXCESSES[segment_tree->excess].limit));
}

static void add_faults(Analysis *analysis, Diagnostics *out) {
  const SegmentTree *segment_tree = &analysis->segment_tree;
  if (segment_tree->excess)
    add_excess(analysis, out);
  for (uint32_t i = 0; i < segment_tree->faults.count && i <= LIMIT_DIAGNOSTICS; i++) {
    const Fault *fault = &segment_tree->faults.items[i];
    (fault->unclosed ? add_unclosed : add_unopened)(analysis, fault->segment, out);
  }
}

// What decides the severity of a finding, besides its kind.
typedef struct {
  const Policy *policy;
  unsigned doubtful_ops; // the flags of those on which DIAGNOSTIC_VERSIONED is a warning
} Grading;

static unsigned op_flags_of(const SegmentModel *model, const Finding *finding) {
  return finding->op < model->op_count ? model->ops[finding->op].flags : 0;
}

// One operation that looks like another version's may be a slip, but hardly two.
static bool shared_version_differs(Analysis *analysis) {
  const unsigned sign = OP_OTHER_VERSION | OP_SHARES_VERSION;
  unsigned signs = 0;
  for (SegmentModel *model = NULL;
       (model = next_listed(analysis, &analysis->with_problems, model));) {
    VEC_EACH (finding, &model->findings) {
      bool is_sign =
          finding->kind == DIAG_UNKNOWN_OPERATION || finding->kind == DIAG_OPERATION_SYNTAX;
      if (is_sign && (op_flags_of(model, finding) & sign) == sign && ++signs == 2)
        return true;
    }
  }
  return false;
}

static Severity severity_of(Grading grading, const SegmentModel *model, const Finding *finding) {
  bool in_doubt = finding->kind->flags & DIAGNOSTIC_VERSIONED &&
                  op_flags_of(model, finding) & grading.doubtful_ops;
  return in_doubt ? SEVERITY_WARNING : finding->kind->severity;
}

static bool is_suppressed(const Analysis *analysis, const Diagnostic *diagnostic) {
  const Text *text = analysis->text;
  uint32_t line = text_line_of(text, diagnostic->span.start);
  uint32_t op_line = text_line_of(text, diagnostic->op_start);
  return comment_suppresses(text, line, diagnostic->kind) ||
         (op_line != line && comment_suppresses(text, op_line, diagnostic->kind));
}

// To the diagnostics from `first` on. Hints are too many to look for a comment beside each.
static void apply_policy(const Analysis *analysis, const Policy *policy, Diagnostics *diagnostics,
                         uint32_t first) {
  uint32_t kept = first;
  for (uint32_t i = first; i < diagnostics->count; i++) {
    Diagnostic diagnostic = diagnostics->items[i];
    diagnostic.severity = policy_severity(policy, diagnostic.kind, diagnostic.severity);
    if (diagnostic.severity == SEVERITY_HINT ||
        (diagnostic.severity != SEVERITY_OFF && !is_suppressed(analysis, &diagnostic)))
      diagnostics->items[kept++] = diagnostic;
  }
  diagnostics->count = kept;
}

static void add_finding(const Analysis *analysis, const SegmentModel *model, const Finding *finding,
                        Diagnostics *out) {
  add(out, finding->kind, model_place(model, finding->span), finding->message);
  Diagnostic *diagnostic = &vec_last(out);
  if (finding->op < model->op_count &&
      !(model->ops[finding->op].flags & (OP_HIDDEN | OP_PARAMETERS)))
    diagnostic->op_start = model_place(model, model->ops[finding->op].name).start;
  const SegmentModel *related =
      finding->note ? map_get(&analysis->model_by_id, finding->note_model) : NULL;
  if (related) {
    diagnostic->note = finding->note;
    diagnostic->note_span = model_place(related, finding->note_span);
  }
  // The block may reach into segment models that change without this one.
  if (finding->kind == DIAG_UNREACHABLE_BLOCK) {
    const Op *first = &model->ops[finding->op];
    const Op *last = block_last(op_region(first), op_block(first));
    diagnostic->span.end = op_place(last, last->span).end;
  }
}

// Whether more than `limit` of the diagnostics from `first` on lie before all of `next`. The model
// of a large statement comes before those inside it, but may have findings after theirs.
static bool has_enough_before(const Diagnostics *out, uint32_t first, uint32_t limit,
                              const SegmentModel *next) {
  if (out->count - first <= limit)
    return false;
  const Segment *segment = next->segment;
  uint32_t start = segment_hole_place(segment, 0).start;
  uint32_t count = 0;
  for (uint32_t i = first; i < out->count && count <= limit; i++)
    if (out->items[i].span.start < start)
      count++;
  return count > limit;
}

// Adds at least the first `limit` of them in the order of the text, and one more if there is one.
static void add_findings(Analysis *analysis, Grading grading, const Buffer *list, Severity severity,
                         uint32_t limit, Diagnostics *out) {
  Checker checker = {.analysis = analysis};
  uint32_t before = out->count;
  uint32_t counted = before;
  for (SegmentModel *model = NULL; (model = next_listed(analysis, list, model));) {
    if (out->count > counted && has_enough_before(out, before, limit, model))
      break;
    counted = out->count;
    VEC_EACH (finding, &model->findings) {
      if (severity_of(grading, model, finding) != severity ||
          policy_severity(grading.policy, finding->kind, severity) == SEVERITY_OFF)
        continue;
      if (!finding->message)
        word_hint(&checker, model, finding);
      add_finding(analysis, model, finding, out);
      vec_last(out).severity = severity;
    }
    apply_policy(analysis, grading.policy, out, counted);
  }
  checker_free(&checker);
}

static int compare_places(const void *a, const void *b) {
  const Diagnostic *left = a;
  const Diagnostic *right = b;
  if (left->span.start != right->span.start)
    return left->span.start < right->span.start ? -1 : 1;
  if (left->severity != right->severity)
    return left->severity < right->severity ? -1 : 1;
  if (left->span.end != right->span.end)
    return left->span.end < right->span.end ? -1 : 1;
  return strcmp(left->message, right->message);
}

static int compare_severities(const void *a, const void *b) {
  Severity left = ((const Diagnostic *)a)->severity;
  Severity right = ((const Diagnostic *)b)->severity;
  return left == right ? compare_places(a, b) : (int)left - (int)right;
}

static void add_problems(Analysis *analysis, const Policy *policy, Diagnostics *out) {
  add_faults(analysis, out);
  check_modules(analysis, out);
  apply_policy(analysis, policy, out, 0);
  Grading grading = {policy, OP_OTHER_VERSION};
  if (shared_version_differs(analysis))
    grading.doubtful_ops |= OP_SHARES_VERSION;
  for (Severity severity = SEVERITY_ERROR; severity < SEVERITY_HINT; severity++)
    add_findings(analysis, grading, &analysis->with_problems, severity, LIMIT_DIAGNOSTICS, out);
  if (out->count <= LIMIT_DIAGNOSTICS)
    return;
  vec_sort(out, compare_severities);
  out->count = LIMIT_DIAGNOSTICS;
  add(out, DIAG_LIMIT, out->items[LIMIT_DIAGNOSTICS].span,
      arena_format(&analysis->scratch,
                   "there are more problems than the limit of %d that are shown",
                   LIMIT_DIAGNOSTICS));
  vec_last(out).severity = SEVERITY_INFORMATION;
}

static void add_first_hints(Analysis *analysis, const Policy *policy, Diagnostics *out) {
  Diagnostics hints = {0};
  add_findings(analysis, (Grading){.policy = policy}, &analysis->with_hints, SEVERITY_HINT,
               LIMIT_HINTS, &hints);
  vec_sort(&hints, compare_places);
  EACH (hint, hints.items, hints.count < LIMIT_HINTS ? hints.count : LIMIT_HINTS)
    vec_push(out, *hint);
  vec_free(&hints);
}

// A type that is written once may be that of several names, and so be reported several times.
static void drop_repeats(Diagnostics *diagnostics) {
  uint32_t kept = 0;
  VEC_EACH (diagnostic, diagnostics)
    if (!kept || compare_places(diagnostic, &diagnostics->items[kept - 1]) != 0)
      diagnostics->items[kept++] = *diagnostic;
  diagnostics->count = kept;
}

void verify(Analysis *analysis, const Policy *policy, Diagnostics *out) {
  run_checks(analysis);
  out->count = 0;
  if (policy && policy->silent)
    return;
  add_problems(analysis, policy, out);
  soften_expected_errors(analysis, out);
  add_first_hints(analysis, policy, out);
  vec_sort(out, compare_places);
  drop_repeats(out);
}

void verify_merge(const Analysis *analysis, const Policy *policy, const Diagnostics *more,
                  Diagnostics *out) {
  if (more->count == 0 || (policy && policy->silent))
    return;
  uint32_t first = out->count;
  VEC_EACH (diagnostic, more)
    vec_push(out, *diagnostic);
  apply_policy(analysis, policy, out, first);
  vec_sort(out, compare_places);
  drop_repeats(out);
}
