// The layout of MLIR's snapshots: an operation between its aliases, with regions indented.
#include "logs/splitter.h"

// A module below this depth is not looked into.
enum { MOST_MODULE_DEPTH = 8 };

typedef struct {
  Str operation, symbol;
  bool has_regions, is_function;
} Head;

// The code of a line, without a comment such as those of --mlir-print-value-users.
static bool opens_region(Str line) {
  return str_ends_with(line, "{") || str_holds(line, "{ // ");
}

static bool is_keyword(Str word) {
  for (size_t i = 0; i < word.size; i++)
    if ((word.data[i] < 'a' || word.data[i] > 'z') && word.data[i] != '_' && word.data[i] != '"')
      return false;
  return word.size > 0;
}

// `func.func private @f(`, or `"func.func"() <{sym_name = "f"}> ({`.
static Head read_head(Str line) {
  Head head = {.symbol = STR(""), .has_regions = opens_region(line)};
  if (take_prefix(&line, "\"")) {
    head.operation = str_before(line, "\"");
    head.symbol = str_before(str_after(line, "sym_name = \""), "\"");
    head.is_function = str_holds(line, "function_type = ");
    return head;
  }
  head.operation = str_before(line, " ");
  Str rest = str_after(line, " ");
  while (is_keyword(str_before(rest, " ")))
    rest = str_after(rest, " ");
  if (line.data[0] != '%' && str_starts_with(rest, "@")) {
    head.symbol = symbol_in_line(rest);
    Str after = str_from(rest, (size_t)(head.symbol.data + head.symbol.size - rest.data));
    head.is_function = str_starts_with(after, "(") || str_starts_with(after, "\"(");
  }
  return head;
}

static bool closes_operation(Str line, uint32_t indent) {
  return line.size > indent && line.data[indent] == '}' && indent_of_line(line) == indent &&
         !opens_region(line);
}

static void split_operation(Splitter *splitter, unsigned depth);

static void split_module(Splitter *splitter, Str name, uint32_t indent, unsigned depth) {
  uint32_t module = splitter_open_module(splitter, name, indent);
  uint32_t start = splitter_offset(splitter);
  take_line(&splitter->rest);
  splitter_add(splitter, PART_TEXT, start, STR(""), indent);
  bool closed = false;
  while (splitter->rest.size && !closed) {
    Str next = splitter->rest;
    Str line = take_line(&next);
    if (indent_of_line(line) > indent && !is_blank_line(line)) {
      split_operation(splitter, depth + 1);
      continue;
    }
    closed = closes_operation(line, indent);
    start = splitter_offset(splitter);
    splitter->rest = next;
    splitter_add(splitter, PART_TEXT, start, STR(""), indent);
  }
  splitter->layout->is_cut |= !closed;
  splitter_close_module(splitter, module);
}

static void split_operation(Splitter *splitter, unsigned depth) {
  uint32_t start = splitter_offset(splitter);
  Str next = splitter->rest;
  Str line = take_line(&next);
  uint32_t indent = (uint32_t)indent_of_line(line);
  Head head = read_head(str_from(line, indent));
  bool is_module = str_ends_with(head.operation, "module");
  Str name = head.symbol.size ? head.symbol : is_module ? STR("module") : head.operation;
  if (head.has_regions && !head.is_function && (is_module || head.symbol.size) &&
      depth < MOST_MODULE_DEPTH) {
    split_module(splitter, name, indent, depth);
    return;
  }
  bool closed = !head.has_regions;
  while (next.size && !closed)
    closed = closes_operation(take_line(&next), indent);
  splitter->rest = next;
  splitter->layout->is_cut |= !closed;
  PartKind kind = head.symbol.size || depth == 0 ? PART_SYMBOL : PART_TEXT;
  splitter_add(splitter, head.is_function && head.has_regions ? PART_FUNCTION : kind, start, name,
               indent);
}

static bool defines_alias(Str line) {
  return line.size && (line.data[0] == '#' || line.data[0] == '!') &&
         str_starts_with(str_from(line, str_before(line, " ").size), " = ");
}

static bool starts_operation(Str line) {
  line = str_from(line, indent_of_line(line));
  if (!line.size)
    return false;
  Head head = read_head(line);
  bool is_dotted = str_holds(head.operation, ".") && !str_holds(head.operation, ":");
  return (is_dotted || str_is(head.operation, "module")) && (head.has_regions || head.symbol.size);
}

static void split_resources(Splitter *splitter) {
  uint32_t start = splitter_offset(splitter);
  while (splitter->rest.size && !str_starts_with(take_line(&splitter->rest), "#-}")) {
  }
  splitter_add(splitter, PART_SYMBOL, start, STR("{-#"), 0);
}

// After a blank line comes the compiler's other output, which may be a module too.
void split_mlir(Splitter *splitter) {
  bool has_operation = false;
  bool after_blank = false;
  while (splitter->rest.size) {
    uint32_t start = splitter_offset(splitter);
    Str next = splitter->rest;
    Str line = take_line(&next);
    if (is_blank_line(line) || str_starts_with(line, "//")) {
      after_blank = has_operation;
      splitter->rest = next;
    } else if (has_operation && str_starts_with(line, "{-#")) {
      split_resources(splitter);
    } else if (!after_blank && defines_alias(line)) {
      splitter->rest = next;
      splitter_add(splitter, PART_TABLE, start, STR(""), 0);
    } else if (!after_blank && starts_operation(line)) {
      split_operation(splitter, 0);
      has_operation = true;
    } else {
      break;
    }
  }
  if (!has_operation)
    splitter->layout->parts.count = 0;
}
