// Gathers what the passes found, and what the outline found, into one list.

#include "verify/verify.h"

#include "base/limits.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "syntax/segment.h"
#include "verify/passes.h"

static Span first_token_of(const Outline *outline, const Strip *strip) {
  uint32_t start = strip_span(outline, strip).start + strip->lead;
  return (Span){start, start + 1};
}

static Span last_token_of(const Outline *outline, const Strip *strip) {
  uint32_t end = strip_span(outline, strip).end;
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
  const Outline *outline = &analysis->outline;
  const Strip *opener = vec_last(&segment->strips);
  const Strip *last =
      outline_strip_at(outline, segment_hole_place(segment, segment->strips.count).end - 1);
  if (last->shape.kind == PIECE_BLANK)
    last = outline->strips.items[last->index - 1];
  add(out, DIAG_UNCLOSED_REGION, last_token_of(outline, last),
      arena_format(&analysis->scratch, "expected '%s' after this, to close the region",
                   analysis->language->closer));
  vec_last(out).note = "the region opens here";
  vec_last(out).note_span = last_token_of(outline, opener);
}

static void add_unopened(Analysis *analysis, const Segment *segment, Diagnostics *out) {
  const Outline *outline = &analysis->outline;
  const Strip *closer = segment->strips.items[0];
  const Strip *first = outline_strip_at(outline, segment_hole_place(segment, 0).start);
  // A header that needs the region has said so itself.
  const Op *header = op_previous_significant(segment_fragment(segment)->ops);
  if (first != closer && header && header->state & FAILED_LOWERING)
    return;
  const char *format = first == closer ? "this '%s' closes no region"
                                       : "no region is opened before this, but a '%s' closes one";
  add(out, DIAG_UNOPENED_REGION, first_token_of(outline, first),
      arena_format(&analysis->scratch, format, analysis->language->closer));
  vec_last(out).note = first == closer ? NULL : "the region closes here";
  vec_last(out).note_span = first_token_of(outline, closer);
}

static void add_excess(Analysis *analysis, Diagnostics *out) {
  static const struct {
    const char *what;
    int limit;
  } EXCESSES[] = {
      [TOO_MANY_STATEMENTS] = {"there are more statements", LIMIT_STATEMENTS},
      [TOO_MANY_DELIMITERS] = {"there are more ends of regions and snapshots", LIMIT_DELIMITERS},
      [TOO_MANY_WORDS] = {"this statement or line has more words", LIMIT_WORDS},
      [TOO_DEEP] = {"regions nest deeper", LIMIT_REGION_DEPTH},
  };
  const Outline *outline = &analysis->outline;
  add(out, DIAG_LIMIT, (Span){outline->excess_offset, outline->excess_offset + 1},
      arena_format(&analysis->scratch, "%s than the limit of %d, so the document is not analysed",
                   EXCESSES[outline->excess].what, EXCESSES[outline->excess].limit));
}

static void add_faults(Analysis *analysis, Diagnostics *out) {
  const Outline *outline = &analysis->outline;
  if (outline->excess)
    add_excess(analysis, out);
  for (uint32_t i = 0; i < outline->faults.count && i <= LIMIT_DIAGNOSTICS; i++) {
    const Fault *fault = &outline->faults.items[i];
    (fault->unclosed ? add_unclosed : add_unopened)(analysis, fault->segment, out);
  }
}

static Severity severity_of(const Analysis *analysis, const DiagnosticKind *kind) {
  return kind->flags & DIAGNOSTIC_VERSIONED && analysis->foreign_fragments ? SEVERITY_WARNING
                                                                           : kind->severity;
}

static void add_finding(const Analysis *analysis, const Fragment *fragment, const Finding *finding,
                        Diagnostics *out) {
  add(out, finding->kind, fragment_place(fragment, finding->span), finding->message);
  Diagnostic *diagnostic = &vec_last(out);
  diagnostic->severity = severity_of(analysis, finding->kind);
  if (finding->op < fragment->op_count &&
      !(fragment->ops[finding->op].flags & (OP_HIDDEN | OP_PARAMETERS)))
    diagnostic->op_start = fragment_place(fragment, fragment->ops[finding->op].name).start;
  const Fragment *related =
      finding->note ? map_get(&analysis->fragment_by_id, finding->note_fragment) : NULL;
  if (related) {
    diagnostic->note = finding->note;
    diagnostic->note_span = fragment_place(related, finding->note_span);
  }
  // The block may reach into fragments that change without this one.
  if (finding->kind == DIAG_UNREACHABLE_BLOCK) {
    const Op *first = &fragment->ops[finding->op];
    const Op *last = block_last(op_region(first), op_block(first));
    diagnostic->span.end = op_place(last, last->span).end;
  }
}

// Stops behind the fragment that takes their number above `limit`.
static void add_findings(Analysis *analysis, const Buffer *list, Severity severity, uint32_t limit,
                         Diagnostics *out) {
  Checker checker = {.analysis = analysis};
  uint32_t before = out->count;
  for (Fragment *fragment = NULL; (fragment = next_listed(analysis, list, fragment));) {
    VEC_EACH (finding, &fragment->findings) {
      if (severity_of(analysis, finding->kind) != severity)
        continue;
      if (!finding->message)
        word_hint(&checker, fragment, finding);
      add_finding(analysis, fragment, finding, out);
    }
    if (out->count - before > limit)
      break;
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

static void add_problems(Analysis *analysis, Diagnostics *out) {
  add_faults(analysis, out);
  for (Severity severity = SEVERITY_ERROR; severity < SEVERITY_HINT; severity++)
    add_findings(analysis, &analysis->troubled, severity, LIMIT_DIAGNOSTICS, out);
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

static void add_first_hints(Analysis *analysis, Diagnostics *out) {
  Diagnostics hints = {0};
  add_findings(analysis, &analysis->hinted, SEVERITY_HINT, LIMIT_HINTS, &hints);
  vec_sort(&hints, compare_places);
  EACH (hint, hints.items, hints.count < LIMIT_HINTS ? hints.count : LIMIT_HINTS)
    vec_push(out, *hint);
  vec_free(&hints);
}

static bool is_announced_at(const Analysis *analysis, uint32_t offset) {
  return analysis->language->is_announced(analysis->text, text_line_of(analysis->text, offset));
}

// A test announces the line that its own tool names, which may be another one than ours.
static bool is_announced(const Analysis *analysis, const Diagnostic *diagnostic) {
  return is_announced_at(analysis, diagnostic->span.start) ||
         (diagnostic->note && is_announced_at(analysis, diagnostic->note_span.start)) ||
         is_announced_at(analysis, diagnostic->op_start);
}

static void soften_announced(const Analysis *analysis, Diagnostics *diagnostics) {
  VEC_EACH (diagnostic, diagnostics)
    if (analysis->announcing_fragments && diagnostic->kind->severity == SEVERITY_ERROR &&
        diagnostic->kind != DIAG_LIMIT && is_announced(analysis, diagnostic))
      diagnostic->severity = SEVERITY_HINT;
}

// A type that is written once may be that of several names, and so be reported several times.
static void drop_repeats(Diagnostics *diagnostics) {
  uint32_t kept = 0;
  VEC_EACH (diagnostic, diagnostics)
    if (!kept || compare_places(diagnostic, &diagnostics->items[kept - 1]) != 0)
      diagnostics->items[kept++] = *diagnostic;
  diagnostics->count = kept;
}

void verify(Analysis *analysis, Diagnostics *out) {
  run_passes(analysis);
  out->count = 0;
  add_problems(analysis, out);
  soften_announced(analysis, out);
  add_first_hints(analysis, out);
  vec_sort(out, compare_places);
  drop_repeats(out);
}
