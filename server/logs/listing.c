#include "logs/listing.h"

#include "logs/lines.h"

static Str without_colours(Str line, Buffer *scratch) {
  buffer_truncate(scratch, 0);
  while ((line = skip_colours(line)).size) {
    size_t size = 1 + str_before(str_from(line, 1), "\x1b").size;
    buffer_add(scratch, (Str){line.data, size});
    line = str_from(line, size);
  }
  return buffer_str(scratch);
}

// False if the line belongs to the other side only.
static bool take_diff_mark(Str *line, Side side) {
  if (str_starts_with(*line, "***")) {
    *line = STR("; Another function");
    return true;
  }
  if (str_starts_with(*line, side == SIDE_BEFORE ? "+" : "-"))
    return false;
  *line = str_from(*line, line->size > 0);
  return true;
}

static Str add_indent(Str line, int shift, Buffer *text) {
  if (shift > 0 && line.size)
    memset(buffer_extend(text, (size_t)shift), ' ', (size_t)shift);
  if (shift >= 0)
    return line;
  size_t indent = indent_of_line(line);
  return str_from(line, indent < (size_t)-shift ? indent : (size_t)-shift);
}

static void end_line(Listing *listing, size_t start, uint64_t offset, uint32_t numbering) {
  Span span = {(uint32_t)start, (uint32_t)listing->text.size};
  vec_push(&listing->lines, (ListedLine){span, offset, numbering});
  buffer_add_char(&listing->text, '\n');
}

static void add_excerpt(LogReader *reader, const Excerpt *excerpt, ListingOptions options,
                        Listing *listing) {
  const PassLog *log = reader->log;
  const LogSnapshot *snapshot = &log->snapshots.items[excerpt->snapshot];
  const AliasValues *own = NULL;
  const AliasValues *wanted = NULL;
  if (log->alias_tables.items[snapshot->aliases].hash !=
      log->alias_tables.items[options.aliases].hash) {
    own = aliases_of_table(&reader->aliases, log, snapshot->aliases);
    wanted = aliases_of_table(&reader->aliases, log, options.aliases);
  }
  buffer_truncate(&reader->raw, 0);
  log_source_read(&log->source, excerpt->offset, excerpt->size, &reader->raw);
  Str rest = buffer_str(&reader->raw);
  bool has_colours = memchr(rest.data, ESCAPE, rest.size);
  if (excerpt->after_blank_line)
    end_line(listing, listing->text.size, excerpt->offset, excerpt->numbering);
  while (rest.size) {
    uint64_t offset = excerpt->offset + (uint64_t)(rest.data - reader->raw.data);
    Str line = take_line(&rest);
    if (has_colours)
      line = without_colours(line, &reader->line);
    if (snapshot->is_diff && !take_diff_mark(&line, options.side))
      continue;
    size_t start = listing->text.size;
    line = add_indent(line, excerpt->shift, &listing->text);
    if (own)
      aliases_translate(own, wanted, line, &listing->text);
    else
      buffer_add(&listing->text, line);
    end_line(listing, start, offset, excerpt->numbering);
  }
}

void read_listing(LogReader *reader, Excerpts excerpts, ListingOptions options, Listing *listing) {
  buffer_truncate(&listing->text, 0);
  listing->lines.count = 0;
  VEC_EACH (excerpt, &excerpts)
    add_excerpt(reader, excerpt, options, listing);
}

uint32_t listing_line_at(const Listing *listing, uint64_t offset) {
  for (uint32_t line = 0; line < listing->lines.count; line++)
    if (listing->lines.items[line].offset == offset && span_size(listing->lines.items[line].span))
      return line;
  return NO_LINE;
}

void listing_free(Listing *listing) {
  buffer_free(&listing->text);
  vec_free(&listing->lines);
}

void log_reader_free(LogReader *reader) {
  buffer_free(&reader->raw);
  buffer_free(&reader->line);
  alias_cache_free(&reader->aliases);
}
