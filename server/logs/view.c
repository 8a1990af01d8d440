#include "logs/view.h"

#include "logs/lines.h"
#include "logs/parts.h"
#include "logs/verdicts.h"

typedef VEC(Excerpt) ExcerptList;

static void add_excerpts(ExcerptList *list, Excerpts excerpts) {
  VEC_EACH (excerpt, &excerpts)
    vec_push(list, *excerpt);
}

static Str read_header_line(const PassLog *log, const LogSnapshot *snapshot, Buffer *text) {
  enum { LONGEST_HEADER = 4096 };
  log_source_read(&log->source, snapshot->offset, LONGEST_HEADER, text);
  Str line = first_line(buffer_str(text));
  take_prefix(&line, "\xef\xbb\xbf");
  return str_before(skip_colours(line), "\x1b");
}

static void write_header(const PassLog *log, const LogSnapshot *snapshot, Buffer *out) {
  Buffer text = {0};
  buffer_add(out, read_header_line(log, snapshot, &text));
  buffer_add_char(out, '\n');
  buffer_free(&text);
}

// The index notes where a function is only if it has changed.
static void find_function(const PassLog *log, const LogSnapshot *snapshot, LogName function,
                          ExcerptList *found) {
  Excerpts after = log_excerpts(log, snapshot->after);
  if (!after.items)
    return;
  Excerpt whole = after.items[0];
  Buffer text = {0};
  log_source_read(&log->source, whole.offset,
                  (size_t)(vec_last(&after).offset + vec_last(&after).size - whole.offset), &text);
  Layout layout = {0};
  read_layout(&(Header){.format = snapshot->format}, buffer_str(&text), &layout);
  VEC_EACH (part, &layout.parts) {
    if (part->kind != PART_FUNCTION || !str_is(part->name, log_name(log, function)))
      continue;
    vec_push(found, whole);
    vec_last(found).offset += part->span.start;
    vec_last(found).size = span_size(part->span);
  }
  vec_free(&layout.parts);
  buffer_free(&text);
}

// False if the snapshot does not set the function apart.
static bool select_function(const PassLog *log, const LogSnapshot *snapshot, LogName function,
                            ExcerptList *before, ExcerptList *after) {
  Excerpts aliases = log_excerpts(log, log->alias_tables.items[snapshot->aliases].excerpts);
  EACH (difference, log_differences(log, snapshot->differences), snapshot->differences.count) {
    if (difference->function != function)
      continue;
    add_excerpts(before, log_excerpts(log, difference->before));
    add_excerpts(after, log_excerpts(log, difference->after));
  }
  if (!before->count && !after->count) {
    find_function(log, snapshot, function, after);
    add_excerpts(before, (Excerpts){after->items, after->count});
  }
  if (!before->count && !after->count)
    return false;
  // So that hover and definition find them.
  ExcerptList *sides[] = {before, after};
  EACH (side, sides, aliases.count ? COUNT_OF(sides) : 0) {
    vec_splice(*side, 0, 0, aliases.count);
    memcpy((*side)->items, aliases.items, aliases.count * sizeof(Excerpt));
  }
  return true;
}

void view_pass(const PassLog *log, uint32_t index, LogName function, bool ignore_numbers,
               View *view) {
  const LogSnapshot *snapshot = &log->snapshots.items[index];
  ExcerptList before = {0};
  ExcerptList after = {0};
  bool shows_more = snapshot->is_module || snapshot->function != function;
  if (!function || !shows_more || !select_function(log, snapshot, function, &before, &after)) {
    add_excerpts(&before, log_excerpts(log, snapshot->before));
    add_excerpts(&after, log_excerpts(log, snapshot->after));
  }
  LogReader reader = {.log = log};
  compare_excerpts(&reader, snapshot, (Excerpts){before.items, before.count},
                   (Excerpts){after.items, after.count}, &view->comparison);
  write_header(log, snapshot, &view->before);
  buffer_add(&view->after, buffer_str(&view->before));
  if (ignore_numbers)
    write_renumbered(&view->comparison, snapshot->format, &view->before);
  else
    buffer_add(&view->before, buffer_str(&view_listing(view, SIDE_BEFORE)->text));
  buffer_add(&view->after, buffer_str(&view_listing(view, SIDE_AFTER)->text));
  log_reader_free(&reader);
  vec_free(&before);
  vec_free(&after);
}

void write_snapshot(LogReader *reader, uint32_t index, Buffer *out, Listing *listing) {
  const LogSnapshot *snapshot = &reader->log->snapshots.items[index];
  read_listing(reader, log_excerpts(reader->log, snapshot->after),
               (ListingOptions){SIDE_AFTER, snapshot->aliases}, listing);
  write_header(reader->log, snapshot, out);
  buffer_add(out, buffer_str(&listing->text));
}

void view_free(View *view) {
  buffer_free(&view->before);
  buffer_free(&view->after);
  comparison_free(&view->comparison);
}

uint32_t view_first_change(const View *view) {
  const Comparison *comparison = &view->comparison;
  for (uint32_t row = 0;
       comparison->verdict.kind == CHANGE_CODE && row < comparison->after.rows.count; row++)
    if (comparison->after.keys.items[row].partner != row || !row_is_kept(comparison, row))
      return VIEW_HEADER_LINES + comparison->after.rows.items[row].line;
  return 0;
}
