#include "languages/llvm/data_layout.h"

#include "common/piece.h"

enum { LARGEST_SIZE = (1 << 24) - 1, LARGEST_ALIGNMENT = (1 << 16) - 1 };

// Reads one specification, which is the text between two dashes.
typedef struct {
  Str text;
  uint32_t at, end;
  Span last; // the number that was read last
  LayoutError error;
} LayoutReader;

static void fail(LayoutReader *reader, Span span, const char *message) {
  if (!reader->error.message)
    reader->error = (LayoutError){message, span};
}

static bool accept(LayoutReader *reader, char c) {
  if (reader->at == reader->end || reader->text.data[reader->at] != c)
    return false;
  reader->at++;
  return true;
}

static bool at_digit(const LayoutReader *reader) {
  return reader->at < reader->end && is_digit(reader->text.data[reader->at]);
}

static uint32_t read_number(LayoutReader *reader, uint32_t least, uint32_t most, const char *rule) {
  uint32_t start = reader->at;
  uint32_t number = 0;
  for (; at_digit(reader); reader->at++)
    if (number <= most)
      number = number * 10 + (uint32_t)(reader->text.data[reader->at] - '0');
  reader->last = (Span){start, reader->at};
  if (start == reader->at || number < least || number > most)
    fail(reader, reader->last, rule);
  return number;
}

static uint32_t read_size(LayoutReader *reader) {
  return read_number(reader, 1, LARGEST_SIZE, "expected a size in bits, from 1 to 16777215");
}

static uint32_t read_address_space(LayoutReader *reader) {
  return read_number(reader, 0, LARGEST_SIZE, "expected an address space, from 0 to 16777215");
}

static uint32_t read_alignment(LayoutReader *reader, uint32_t least) {
  static const char RULE[] = "expected an alignment in bits: a power of two from 8 to 32768";
  uint32_t bits = read_number(reader, least, LARGEST_ALIGNMENT, RULE);
  if (bits % 8 || bits & (bits - 1))
    fail(reader, reader->last, RULE);
  return bits;
}

static void expect_colon(LayoutReader *reader, const char *form) {
  if (!accept(reader, ':'))
    fail(reader, (Span){reader->at, reader->at}, form);
}

// `:abi[:preferred]`
static void read_alignments(LayoutReader *reader, LayoutEntry *entry, uint32_t least) {
  expect_colon(reader, "expected ':' and an alignment");
  entry->abi = read_alignment(reader, least);
  entry->preferred = accept(reader, ':') ? read_alignment(reader, 1) : entry->abi;
  if (entry->preferred < entry->abi)
    fail(reader, reader->last, "the preferred alignment cannot be less than the one before it");
}

static void read_primitive(LayoutReader *reader, LayoutEntries *entries, bool is_integer) {
  LayoutEntry entry = {.size = read_size(reader)};
  read_alignments(reader, &entry, 1);
  if (is_integer && entry.size == 8 && entry.abi != 8)
    fail(reader, (Span){reader->at, reader->at}, "the alignment of 'i8' is 8");
  vec_push(entries, entry);
}

static void read_pointer(LayoutReader *reader, LayoutEntries *entries) {
  bool is_special = false;
  while (accept(reader, 'u') || accept(reader, 'e'))
    is_special = true;
  LayoutEntry entry = {.address_space = at_digit(reader) ? read_address_space(reader) : 0};
  if (is_special && !entry.address_space)
    fail(reader, (Span){reader->at, reader->at}, "address space 0 cannot have 'u' or 'e'");
  // The name of the address space.
  if (accept(reader, '('))
    while (reader->at < reader->end && !accept(reader, ')'))
      reader->at++;
  expect_colon(reader, "expected a pointer's layout, such as 'p:64:64' or 'p1:32:32'");
  entry.size = read_size(reader);
  read_alignments(reader, &entry, 1);
  entry.index_size = accept(reader, ':') ? read_size(reader) : entry.size;
  if (entry.index_size > entry.size)
    fail(reader, reader->last, "an index cannot be wider than its pointer");
  vec_push(entries, entry);
}

static void read_native_widths(LayoutReader *reader) {
  if (!accept(reader, 'i')) {
    do
      read_size(reader);
    while (accept(reader, ':'));
    return;
  }
  expect_colon(reader, "expected ':' and an address space");
  do
    read_number(reader, 1, LARGEST_SIZE, "expected an address space other than 0");
  while (accept(reader, ':'));
}

static void read_letter(LayoutReader *reader, const char *letters, const char *rule) {
  while (*letters && !accept(reader, *letters))
    letters++;
  if (!*letters)
    fail(reader, (Span){reader->at, reader->end}, rule);
}

static void read_specification(LayoutReader *reader, DataLayout *layout) {
  char letter = reader->text.data[reader->at++];
  switch (letter) {
  case 'e':
  case 'E':
    layout->big_endian = letter == 'E';
    break;
  case 'i':
    read_primitive(reader, &layout->integers, true);
    break;
  case 'f':
    read_primitive(reader, &layout->floats, false);
    break;
  case 'v':
    read_primitive(reader, &layout->vectors, false);
    break;
  case 'p':
    read_pointer(reader, &layout->pointers);
    break;
  case 'a':
    if (at_digit(reader))
      read_number(reader, 0, 0, "aggregates have no size here: write 'a:'");
    read_alignments(reader, &layout->aggregate, 0);
    break;
  case 'n':
    read_native_widths(reader);
    break;
  case 'm':
    expect_colon(reader, "expected ':' and a way of mangling");
    read_letter(reader, "aelmowx", "expected one of the manglings a, e, l, m, o, w and x");
    break;
  case 'F':
    read_letter(reader, "in", "expected 'i' or 'n', and an alignment");
    read_alignment(reader, 1);
    break;
  case 'S':
    read_alignment(reader, 1);
    break;
  case 'P':
    layout->program_space = read_address_space(reader);
    break;
  case 'A':
    layout->alloca_space = read_address_space(reader);
    break;
  case 'G':
    layout->global_space = read_address_space(reader);
    break;
  case 's': // no longer has a meaning
    reader->at = reader->end;
    break;
  default:
    fail(reader, (Span){reader->at, reader->at},
         "a part of a data layout starts with one of the letters aefimnpvAEFGPS");
  }
  if (reader->at < reader->end)
    fail(reader, (Span){reader->at, reader->end}, "expected '-' or the end of the data layout");
}

static void add_default(LayoutEntries *entries, uint32_t size, uint32_t abi, uint32_t preferred) {
  vec_push(entries, (LayoutEntry){size, abi, preferred, 0, size});
}

static void set_defaults(DataLayout *layout) {
  *layout = (DataLayout){.aggregate = {.preferred = 64}};
  for (uint32_t size = 8; size <= 32; size *= 2)
    add_default(&layout->integers, size, size, size);
  add_default(&layout->integers, 64, 32, 64);
  for (uint32_t size = 16; size <= 128; size *= 2)
    add_default(&layout->floats, size, size, size);
  for (uint32_t size = 64; size <= 128; size *= 2)
    add_default(&layout->vectors, size, size, size);
  add_default(&layout->pointers, 64, 64, 64);
}

LayoutError llvm_read_data_layout(Str text, DataLayout *layout) {
  set_defaults(layout);
  LayoutReader reader = {.text = text};
  for (uint32_t start = 0; text.size && start <= text.size; start = reader.end + 1) {
    const char *dash = memchr(text.data + start, '-', text.size - start);
    reader.at = start;
    reader.end = (uint32_t)(dash ? (size_t)(dash - text.data) : text.size);
    if (start == reader.end) {
      uint32_t stray = dash ? start : start - 1;
      return (LayoutError){"a '-' stands between two parts", {stray, stray + 1}};
    }
    read_specification(&reader, layout);
    // Where something is missing, the whole part is at fault.
    if (reader.error.message && !span_size(reader.error.span))
      reader.error.span = (Span){start, reader.end};
    if (reader.error.message)
      break;
  }
  return reader.error;
}

void llvm_data_layout_free(DataLayout *layout) {
  vec_free(&layout->integers);
  vec_free(&layout->floats);
  vec_free(&layout->vectors);
  vec_free(&layout->pointers);
}
