#include "text/text.h"

#include "base/vec.h"
#include "text/utf8.h"

enum {
  CHUNK_BYTES = 16 * 1024,
  // Smaller chunks are joined with a neighbour, and none is cut off that is smaller.
  LEAST_CHUNK_BYTES = CHUNK_BYTES / 4,
  // How many bytes on either side decide whether the text may be cut somewhere.
  CUT_CONTEXT = 4,
};

// No chunk ends inside a character or a CRLF. Only the chunk of an empty text is empty.
typedef struct {
  const char *bytes;     // behind `line_starts`, unless they lie in the text's `adopted` memory
  uint16_t *line_starts; // the offset behind each line break; owned
  uint32_t size, break_count, unit_count; // units are those of UTF-16
  uint32_t start, first_line, first_unit; // the sums over the chunks before
  bool ascii;
} Chunk;

typedef VEC(Chunk) Chunks;

struct Text {
  Chunks chunks;
  char *adopted;
};

static bool is_ascii(Str bytes) {
  uint64_t bits = 0;
  uint64_t word;
  size_t at = 0;
  for (; at + sizeof word <= bytes.size; at += sizeof word) {
    memcpy(&word, bytes.data + at, sizeof word);
    bits |= word;
  }
  for (; at < bytes.size; at++)
    bits |= (unsigned char)bytes.data[at];
  return !(bits & 0x8080808080808080U);
}

// Passes over as many characters of `bytes` as fit in `*units` UTF-16 units, and subtracts those.
// A byte that is not part of a character counts as one.
static size_t skip_characters(Str bytes, uint32_t *units) {
  enum { STRIDE = 8 };
  size_t at = 0;
  while (at < bytes.size) {
    if (at + STRIDE <= bytes.size && *units >= STRIDE && is_ascii((Str){bytes.data + at, STRIDE})) {
      at += STRIDE;
      *units -= STRIDE;
      continue;
    }
    size_t size = utf8_character_size(str_from(bytes, at));
    uint32_t width = size == 4 ? 2 : 1;
    if (width > *units)
      break;
    *units -= width;
    at += size ? size : 1;
  }
  return at;
}

static uint32_t units_in(Str bytes) {
  uint32_t left = UINT32_MAX;
  skip_characters(bytes, &left);
  return UINT32_MAX - left;
}

static uint32_t find_line_starts(Str bytes, uint16_t *starts) {
  uint32_t count = 0;
  const char *end = bytes.data + bytes.size;
  if (!memchr(bytes.data, '\r', bytes.size)) {
    for (const char *at = bytes.data; (at = memchr(at, '\n', (size_t)(end - at)));)
      starts[count++] = (uint16_t)(++at - bytes.data);
    return count;
  }
  for (const char *at = bytes.data; at < end; at++)
    if (*at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n')))
      starts[count++] = (uint16_t)(at + 1 - bytes.data);
  return count;
}

static Chunk chunk_new(Str bytes, bool copy) {
  uint16_t starts[CHUNK_BYTES + LEAST_CHUNK_BYTES];
  Chunk chunk = {.bytes = bytes.data, .size = (uint32_t)bytes.size, .ascii = is_ascii(bytes)};
  chunk.unit_count = chunk.ascii ? chunk.size : units_in(bytes);
  chunk.break_count = find_line_starts(bytes, starts);
  size_t index_size = chunk.break_count * sizeof *starts;
  chunk.line_starts = xmalloc(index_size + (copy ? bytes.size : 0) + 1);
  memcpy(chunk.line_starts, starts, index_size);
  if (copy)
    chunk.bytes = memcpy(chunk.line_starts + chunk.break_count, bytes.data, bytes.size);
  return chunk;
}

static size_t first_chunk_size(Str bytes) {
  if (bytes.size <= CHUNK_BYTES + LEAST_CHUNK_BYTES)
    return bytes.size;
  if (bytes.data[CHUNK_BYTES - 1] == '\r' && bytes.data[CHUNK_BYTES] == '\n')
    return CHUNK_BYTES - 1;
  for (size_t cut = CHUNK_BYTES; cut > CHUNK_BYTES - CUT_CONTEXT; cut--)
    if (!utf8_is_continuation(bytes.data[cut]))
      return bytes.data[cut] == '\n' && cut < CHUNK_BYTES ? cut + 1 : cut;
  return CHUNK_BYTES;
}

static void add_chunks(Chunks *chunks, Str bytes, bool copy) {
  do {
    size_t size = first_chunk_size(bytes);
    vec_push(chunks, chunk_new((Str){bytes.data, size}, copy));
    bytes = str_from(bytes, size);
  } while (bytes.size > 0);
}

static void sum_chunks(Text *text, uint32_t from) {
  for (uint32_t i = from ? from : 1; i < text->chunks.count; i++) {
    Chunk *chunk = &text->chunks.items[i];
    chunk->start = chunk[-1].start + chunk[-1].size;
    chunk->first_line = chunk[-1].first_line + chunk[-1].break_count;
    chunk->first_unit = chunk[-1].first_unit + chunk[-1].unit_count;
  }
}

// The chunk that holds `offset`, or the last one.
static const Chunk *chunk_at(const Text *text, uint32_t offset) {
  const Chunk *chunk = text->chunks.items;
  for (uint32_t count = text->chunks.count; count > 1; count -= count / 2)
    if (chunk[count / 2].start <= offset)
      chunk += count / 2;
  return chunk;
}

static uint32_t smaller(uint32_t a, uint32_t b) {
  return a < b ? a : b;
}

// The part of `span` that lies in the chunk of its start.
static Str leading_bytes(const Chunk *chunk, Span span) {
  uint32_t skipped = span.start - chunk->start;
  return (Str){chunk->bytes + skipped, smaller(chunk->size - skipped, span_size(span))};
}

Text *text_adopt(char *memory, Str content) {
  Text *text = xcalloc(1, sizeof *text);
  text->adopted = memory;
  add_chunks(&text->chunks, content.size ? content : STR(""), !memory);
  sum_chunks(text, 0);
  return text;
}

Text *text_new(Str content) {
  return text_adopt(NULL, content);
}

void text_free(Text *text) {
  if (!text)
    return;
  VEC_EACH (chunk, &text->chunks)
    free(chunk->line_starts);
  vec_free(&text->chunks);
  free(text->adopted);
  free(text);
}

Str text_contiguous(const Text *text) {
  const char *start = text->chunks.items[0].bytes;
  VEC_EACH (chunk, &text->chunks)
    if ((uintptr_t)chunk->bytes != (uintptr_t)start + chunk->start)
      return (Str){0};
  return (Str){start, text_size(text)};
}

TextOrigin text_origin(const Text *text) {
  return (TextOrigin){text->chunks.items->start, text->chunks.items->first_line};
}

void text_move(Text *text, TextOrigin origin) {
  text->chunks.items->start = origin.offset;
  text->chunks.items->first_line = origin.line;
  sum_chunks(text, 0);
}

static uint32_t nearest_offset(const Text *text, uint32_t offset) {
  uint32_t first = text_origin(text).offset;
  return offset < first ? first : smaller(offset, text_size(text));
}

uint32_t text_size(const Text *text) {
  return vec_last(&text->chunks).start + vec_last(&text->chunks).size;
}

void text_replace(Text *text, Span span, Str replacement) {
  const Chunk *first = chunk_at(text, span.start - smaller(span.start, CUT_CONTEXT));
  const Chunk *last = chunk_at(text, span.end + CUT_CONTEXT);
  size_t size = last->start + last->size - first->start - span_size(span) + replacement.size;
  if (size < LEAST_CHUNK_BYTES && last != &vec_last(&text->chunks))
    last++;
  else if (size < LEAST_CHUNK_BYTES && first != text->chunks.items)
    first--;

  Buffer joined = {0};
  text_copy(text, (Span){first->start, span.start}, &joined);
  buffer_add(&joined, replacement);
  text_copy(text, (Span){span.end, last->start + last->size}, &joined);
  Chunks added = {0};
  add_chunks(&added, buffer_str(&joined), true);
  buffer_free(&joined);

  added.items->start = first->start;
  added.items->first_line = first->first_line;
  uint32_t at = (uint32_t)(first - text->chunks.items);
  uint32_t removed = (uint32_t)(last - first) + 1;
  // Memory must not run out once the old chunks are freed.
  vec_reserve(&text->chunks, text->chunks.count + added.count);
  EACH (chunk, text->chunks.items + at, removed)
    free(chunk->line_starts);
  vec_splice(&text->chunks, at, removed, added.count);
  memcpy(text->chunks.items + at, added.items, added.count * sizeof(Chunk));
  vec_free(&added);
  sum_chunks(text, at);
}

void text_copy(const Text *text, Span span, Buffer *out) {
  span.end = nearest_offset(text, span.end);
  span.start = smaller(nearest_offset(text, span.start), span.end);
  char *to = buffer_extend(out, span_size(span));
  for (const Chunk *chunk = chunk_at(text, span.start); span.start < span.end; chunk++) {
    Str bytes = leading_bytes(chunk, span);
    memcpy(to, bytes.data, bytes.size);
    to += bytes.size;
    span.start += (uint32_t)bytes.size;
  }
}

char text_byte(const Text *text, uint32_t offset) {
  const Chunk *chunk = chunk_at(text, offset);
  return offset - chunk->start < chunk->size ? chunk->bytes[offset - chunk->start] : '\0';
}

void text_narrow(const Text *text, Span *span, Str *replacement) {
  for (const Chunk *chunk = chunk_at(text, span->start); span->start < span->end; chunk++) {
    Str bytes = leading_bytes(chunk, *span);
    size_t same = str_common_prefix(bytes, *replacement);
    span->start += (uint32_t)same;
    *replacement = same ? str_from(*replacement, same) : *replacement;
    if (same < bytes.size)
      break;
  }
  while (span->start < span->end) {
    const Chunk *chunk = chunk_at(text, span->end - 1);
    uint32_t start = span->start > chunk->start ? span->start : chunk->start;
    Str bytes = leading_bytes(chunk, (Span){start, span->end});
    size_t same = str_common_suffix(bytes, *replacement);
    span->end -= (uint32_t)same;
    replacement->size -= same;
    if (same < bytes.size)
      break;
  }
}

uint32_t text_line_count(const Text *text) {
  return vec_last(&text->chunks).first_line + vec_last(&text->chunks).break_count + 1;
}

// How many of the chunk's line breaks end at or before `offset`.
static uint32_t breaks_before(const Chunk *chunk, uint32_t offset) {
  uint32_t found = 0;
  for (uint32_t count = chunk->break_count + 1; count > 1; count -= count / 2)
    found += chunk->line_starts[found + count / 2 - 1] <= offset - chunk->start ? count / 2 : 0;
  return found;
}

uint32_t text_line_of(const Text *text, uint32_t offset) {
  offset = nearest_offset(text, offset);
  const Chunk *chunk = chunk_at(text, offset);
  return chunk->first_line + breaks_before(chunk, offset);
}

// The chunk with the line break before `line`, which is neither the first nor past the end.
static const Chunk *chunk_before_line(const Text *text, uint32_t line) {
  const Chunk *chunk = text->chunks.items;
  for (uint32_t count = text->chunks.count; count > 1; count -= count / 2)
    if (chunk[count / 2].first_line < line)
      chunk += count / 2;
  return chunk;
}

static uint32_t line_start(const Text *text, uint32_t line) {
  if (line == text_origin(text).line)
    return text_origin(text).offset;
  const Chunk *chunk = chunk_before_line(text, line);
  return chunk->start + chunk->line_starts[line - chunk->first_line - 1];
}

static uint32_t line_end(const Text *text, uint32_t line) {
  if (line + 1 == text_line_count(text))
    return text_size(text);
  const Chunk *chunk = chunk_before_line(text, line + 1);
  uint32_t end = chunk->line_starts[line - chunk->first_line] - 1U;
  bool crlf = end > 0 && chunk->bytes[end] == '\n' && chunk->bytes[end - 1] == '\r';
  return chunk->start + end - crlf;
}

Span text_line(const Text *text, uint32_t line) {
  if (line >= text_line_count(text))
    return (Span){text_size(text), text_size(text)};
  if (line < text_origin(text).line)
    return (Span){text_origin(text).offset, text_origin(text).offset};
  return (Span){line_start(text, line), line_end(text, line)};
}

// Passes over the whole chunks from `chunk` on that lie before `end` and fit in `*units`.
static const Chunk *skip_chunks(const Text *text, const Chunk *chunk, uint32_t end,
                                uint32_t *units) {
  uint32_t first_unit = chunk->first_unit;
  for (size_t count = text->chunks.items + text->chunks.count - chunk; count > 1;
       count -= count / 2) {
    const Chunk *middle = chunk + count / 2;
    if (middle->start <= end && middle->first_unit - first_unit <= *units)
      chunk = middle;
  }
  *units -= chunk->first_unit - first_unit;
  return chunk;
}

// Like skip_characters, for a part of the text. Returns the offset that it reaches.
static uint32_t skip_units(const Text *text, Span span, uint32_t *units) {
  for (const Chunk *chunk = chunk_at(text, span.start); span.start < span.end; chunk++) {
    if (span.start == chunk->start) {
      chunk = skip_chunks(text, chunk, span.end, units);
      span.start = chunk->start;
    }
    Str bytes = leading_bytes(chunk, span);
    uint32_t skipped;
    if (chunk->ascii) {
      skipped = smaller((uint32_t)bytes.size, *units);
      *units -= skipped;
    } else {
      skipped = (uint32_t)skip_characters(bytes, units);
    }
    span.start += skipped;
    if (skipped < bytes.size)
      break;
  }
  return span.start;
}

static uint32_t count_units(const Text *text, Span span, Encoding encoding) {
  if (encoding == ENCODING_UTF8)
    return span_size(span);
  uint32_t units = UINT32_MAX;
  skip_units(text, span, &units);
  return UINT32_MAX - units;
}

Position text_position(const Text *text, uint32_t offset, Encoding encoding) {
  offset = nearest_offset(text, offset);
  uint32_t line = text_line_of(text, offset);
  return (Position){line, count_units(text, (Span){line_start(text, line), offset}, encoding)};
}

Range text_range(const Text *text, Span span, Encoding encoding) {
  const Chunk *chunk = chunk_at(text, span.start);
  uint32_t breaks = span.start < chunk->start ? 0 : breaks_before(chunk, span.start);
  // Nearly every span lies in one line of one chunk, whose bytes are its characters.
  if (chunk->ascii && breaks > 0 && breaks < chunk->break_count && span.start <= span.end &&
      span.end < chunk->start + chunk->line_starts[breaks]) {
    uint32_t line = chunk->first_line + breaks;
    uint32_t start = chunk->start + chunk->line_starts[breaks - 1];
    return (Range){{line, span.start - start}, {line, span.end - start}};
  }
  return (Range){text_position(text, span.start, encoding),
                 text_position(text, span.end, encoding)};
}

Position text_walk_to(const Text *text, TextWalk *walk, uint32_t offset, Encoding encoding) {
  offset = nearest_offset(text, offset);
  if (!span_touches(walk->line, offset)) {
    walk->position = (Position){text_line_of(text, offset), 0};
    walk->line = text_line(text, walk->position.line);
    walk->offset = walk->line.start;
  }
  if (offset < walk->offset)
    walk->position.character -= count_units(text, (Span){offset, walk->offset}, encoding);
  else
    walk->position.character += count_units(text, (Span){walk->offset, offset}, encoding);
  walk->offset = offset;
  return walk->position;
}

uint32_t text_offset(const Text *text, Position position, Encoding encoding) {
  Span line = text_line(text, position.line);
  if (encoding == ENCODING_UTF8)
    return line.start + smaller(position.character, span_size(line));
  return skip_units(text, line, &position.character);
}
