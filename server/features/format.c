#include "features/format.h"

#include "analysis/cancellation.h"
#include "analysis/trees.h"
#include "features/format_segment.h"
#include "ir/place.h"
#include "workspace/test_document.h"

typedef struct {
  Formatter formatter;
  SegmentModels plain; // the segments without holes
  Respacings *results; // beside `plain`
  Respacings all;
} Job;

// A range that ends at the start of a line does not touch that line.
static Span whole_lines(const Text *text, Span span) {
  Span first = text_line(text, text_line_of(text, span.start));
  Span last = text_line(text, text_line_of(text, span.end));
  if (span_size(span) && last.start == span.end)
    last = text_line(text, text_line_of(text, span.end) - 1);
  return (Span){first.start, last.end};
}

static void format_plain(void *context, size_t index, const TokenTree *tree) {
  Job *job = context;
  format_segment(&job->formatter, job->plain.items[index], tree, &job->results[index]);
}

// Formats the segments around `segment`, and then it, unless they are `done`. It recurses
// LIMIT_REGION_DEPTH deep at most.
static void format_with_ancestors(Analysis *analysis, Job *job, const Segment *segment, Map *done) {
  if (!segment || map_find(done, segment->id))
    return;
  map_insert(done, segment->id);
  format_with_ancestors(analysis, job, segment->parent, done);
  SegmentModel *model = segment->model;
  if (segment->kind == SEGMENT_PLAIN)
    vec_push(&job->plain, model);
  else
    format_segment(&job->formatter, model, analysis_token_tree(analysis, model), &job->all);
}

static Job run_formatter(Analysis *analysis, FormatOptions options) {
  const Text *text = analysis_text(analysis);
  options.span = whole_lines(text, options.span);
  Job job = {.formatter = {text, style_of(&analysis_language(analysis)->syntax), options, {0}}};
  SegmentModels models = {0};
  Map done = {0};
  analysis_models_in(analysis, options.span, &models);
  for (uint32_t i = 0; i < models.count && !analysis_is_cancelled(analysis); i++)
    format_with_ancestors(analysis, &job, models.items[i]->segment, &done);
  job.results = xcalloc(job.plain.count, sizeof *job.results);
  analysis_visit_trees(analysis, &job.plain, format_plain, &job);
  EACH (result, job.results, job.plain.count) {
    VEC_EACH (respacing, result)
      vec_push(&job.all, *respacing);
    vec_free(result);
  }
  free(job.results);
  vec_free(&job.plain);
  vec_free(&models);
  map_free(&done);
  return job;
}

static int compare_respacings(const void *a, const void *b) {
  uint32_t left = ((const Respacing *)a)->span.start;
  uint32_t right = ((const Respacing *)b)->span.start;
  return (left > right) - (left < right);
}

static bool is_all_blank(const Text *text, Span span) {
  for (uint32_t at = span.start; at < span.end; at++)
    if (!is_blank(text_byte(text, at)))
      return false;
  return true;
}

// Each edit leaves out the start of its run, as far as that is right already.
static void finish(Job *job, Arena *arena, Edits *out) {
  vec_sort(&job->all, compare_respacings);
  VEC_EACH (respacing, &job->all) {
    Span span = respacing->span;
    uint32_t width = respacing->width;
    while (width && span_size(span) &&
           text_byte(job->formatter.text, span.start) == respacing->fill) {
      span.start++;
      width--;
    }
    bool is_safe = is_all_blank(job->formatter.text, span);
    assert(is_safe);
    if (is_safe && (width || span_size(span)))
      vec_push(out, (Edit){span, memset(arena_alloc(arena, width + 1), respacing->fill, width)});
  }
  vec_free(&job->all);
  map_free(&job->formatter.hangs);
}

static void format_part(Document *part, FormatOptions options, Arena *arena, Edits *out) {
  Job job = run_formatter(part->analysis, options);
  finish(&job, arena, out);
}

void format_lines(Document *document, FormatOptions options, Arena *arena, Edits *out) {
  if (!document->test) {
    format_part(document, options, arena, out);
    return;
  }
  const TestInputs *inputs = &document->test->inputs;
  Span wanted = whole_lines(document->text, options.span);
  for (uint32_t i = 0; i < inputs->count; i++) {
    options.span = span_within(wanted, inputs->items[i].span);
    if (span_size(options.span))
      format_part(test_document_of_input(document, i), options, arena, out);
  }
}

static uint32_t skip_space_back(const Text *text, uint32_t offset) {
  while (offset > 0 &&
         (is_blank(text_byte(text, offset - 1)) || is_line_break(text_byte(text, offset - 1))))
    offset--;
  return offset;
}

// The region that a statement would lie in if it followed the token that ends at `end`. NULL in the
// middle of a statement.
static const Region *region_after(Analysis *analysis, uint32_t end) {
  Located located = analysis_locate(analysis, end ? end - 1 : 0);
  if (!located.op)
    return located.region;
  EACH (region, located.op->regions, located.op->region_count)
    if (region_place(region).start == end)
      return region;
  bool is_complete =
      op_place(located.op, located.op->span).end <= end && !(located.op->flags & OP_BROKEN);
  return is_complete ? located.region : NULL;
}

static void indent_empty_line(Analysis *analysis, Job *job, Span line, uint32_t last_token_end) {
  const Style *style = &job->formatter.style;
  const Region *region = region_after(analysis, last_token_end);
  if (!region || !style->step.size)
    return;
  int width = region_indent(&job->formatter, region);
  if (width > 0 && style->statement_offset != UNSET)
    width += style->statement_offset;
  vec_push(&job->all, (Respacing){line, (uint32_t)width, style->step.data[0]});
}

void format_new_line(Analysis *analysis, uint32_t offset, Arena *arena, Edits *out) {
  const Text *text = analysis_text(analysis);
  uint32_t number = text_line_of(text, offset);
  if (number == 0)
    return;
  Span line = text_line(text, number);
  Span ended = text_line(text, number - 1);
  uint32_t last_token_end = skip_space_back(text, line.end);
  bool is_empty = last_token_end <= line.start;
  Job job = run_formatter(analysis,
                          (FormatOptions){.span = {ended.start, is_empty ? ended.end : line.end}});
  if (is_empty)
    indent_empty_line(analysis, &job, line, last_token_end);
  finish(&job, arena, out);
}
