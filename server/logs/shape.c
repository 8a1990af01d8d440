#include "logs/shape.h"

#include "base/hash.h"
#include "logs/lines.h"

typedef struct {
  LogFormat format;
  Str line;
  size_t at;
  size_t hashed; // the text up to here is in the hash, or is left out of it
  uint64_t hash;
  LineNames *names;
  bool in_results; // no `=` was passed in a line that starts with a name
} Shaper;

static bool is_digit_character(char c) {
  return c >= '0' && c <= '9';
}

static bool is_name_character(char c) {
  return is_digit_character(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' ||
         c == '.' || c == '$' || c == '-';
}

static size_t end_of(Str line, size_t at, bool (*belongs)(char)) {
  while (at < line.size && belongs(line.data[at]))
    at++;
  return at;
}

static size_t end_of_string(Str line, size_t quote) {
  size_t at = quote + 1;
  while (at < line.size && line.data[at] != '"')
    at += line.data[at] == '\\' ? 2 : 1;
  return at < line.size ? at + 1 : line.size;
}

static void leave_out(Shaper *shaper, size_t start, size_t end) {
  Str kept = {shaper->line.data + shaper->hashed, start - shaper->hashed};
  shaper->hash = hash_combine(shaper->hash, hash_str(kept));
  shaper->hashed = shaper->at = end;
}

static bool is_number(Str text) {
  return text.size && end_of(text, 0, is_digit_character) == text.size;
}

static void add_name(Shaper *shaper, size_t start, size_t end, bool is_label) {
  Str name = {shaper->line.data + start, end - start};
  bool is_mlir = shaper->format == LOG_MLIR;
  Str number = name;
  take_prefix(&number, "bb.");
  bool is_chosen = !is_mlir && !is_number(number);
  shaper->at = end;
  if (!is_chosen)
    leave_out(shaper, start, end);
  if (!shaper->names)
    return;
  Str after = str_from(shaper->line, end);
  bool is_argument = is_mlir && (str_starts_with(after, ":") || str_starts_with(after, " = "));
  vec_push(shaper->names, (LineName){.span = {(uint32_t)start, (uint32_t)end},
                                     .key = hash_str(name),
                                     .defines = is_label || is_argument || shaper->in_results,
                                     .is_chosen = is_chosen});
}

static void read_name(Shaper *shaper, bool is_label) {
  size_t start = shaper->at + 1;
  bool is_quoted = start < shaper->line.size && shaper->line.data[start] == '"';
  size_t end = is_quoted ? end_of_string(shaper->line, start)
                         : end_of(shaper->line, start, is_name_character);
  shaper->at = start;
  if (end > start)
    add_name(shaper, start, end, is_label);
}

// HIR's registers are `v` and a number.
static void read_register(Shaper *shaper) {
  size_t start = shaper->at + 1;
  size_t end = end_of(shaper->line, start, is_name_character);
  bool starts_word = shaper->at == 0 || !is_name_character(shaper->line.data[shaper->at - 1]);
  shaper->at = start;
  if (starts_word && is_number((Str){shaper->line.data + start, end - start}))
    add_name(shaper, start, end, false);
}

// LLVM's labels have no sigil, and machine code may have a slot index such as `16B` on each line.
static void read_llvm_line_start(Shaper *shaper) {
  Str line = shaper->line;
  size_t digits = end_of(line, 0, is_digit_character);
  if (digits && str_starts_with(str_from(line, digits), "B\t"))
    shaper->hashed = shaper->at = digits + 1 + indent_of_line(str_from(line, digits + 1));
  size_t start = shaper->at;
  if (start == line.size || (start > 0 && line.data[start] != 'b'))
    return;
  size_t end =
      line.data[start] == '"' ? end_of_string(line, start) : end_of(line, start, is_name_character);
  bool is_machine_block = str_starts_with(str_from(line, start), "bb.");
  if (is_machine_block || (start == 0 && end > 0 && str_starts_with(str_from(line, end), ":")))
    add_name(shaper, start, end, true);
}

static void start_line(Shaper *shaper) {
  shaper->hashed = shaper->at = indent_of_line(shaper->line);
  if (shaper->format == LOG_LLVM)
    read_llvm_line_start(shaper);
  Str code = str_from(shaper->line, shaper->at);
  // A module drops its dialect's name where that is the default.
  if (shaper->format == LOG_MLIR && take_prefix(&code, "builtin."))
    shaper->hashed = shaper->at += strlen("builtin.");
  if (shaper->format == LOG_MLIR && str_starts_with(code, "^"))
    read_name(shaper, true);
  shaper->in_results = shaper->format == LOG_HIR     ? str_starts_with(code, "v")
                       : shaper->format == LOG_SLANG ? str_starts_with(code, "let")
                                                     : str_starts_with(code, "%");
}

// A comment after code repeats what the code says, as `; preds = %3` does.
static void read_comment(Shaper *shaper) {
  size_t end = shaper->at;
  while (end > shaper->hashed && shaper->line.data[end - 1] == ' ')
    end--;
  if (end > 0 && shaper->at > indent_of_line(shaper->line))
    leave_out(shaper, end, shaper->line.size);
  else
    shaper->at++;
}

static void read_special(Shaper *shaper, char c) {
  Str rest = str_from(shaper->line, shaper->at);
  LogFormat format = shaper->format;
  if (c == '%' || (c == '^' && format == LOG_MLIR)) {
    read_name(shaper, false);
  } else if (c == '"') {
    shaper->at = end_of_string(shaper->line, shaper->at);
  } else if (c == 'v') {
    read_register(shaper);
  } else if ((c == '!' || c == '#') && format == LOG_LLVM) {
    leave_out(shaper, shaper->at + 1, end_of(shaper->line, shaper->at + 1, is_digit_character));
  } else if (format == LOG_MLIR ? str_starts_with(rest, "//") : c == ';' && format == LOG_LLVM) {
    read_comment(shaper);
  } else {
    shaper->in_results &= c != '=';
    shaper->at++;
  }
}

uint64_t line_shape(LogFormat format, Str line, LineNames *names) {
  enum { ALL = 0xff };
  static const uint8_t SPECIAL_IN[256] = {
      ['%'] = ALL,           ['"'] = ALL,           ['='] = ALL,
      ['^'] = 1 << LOG_MLIR, ['/'] = 1 << LOG_MLIR, ['v'] = 1 << LOG_HIR,
      ['!'] = 1 << LOG_LLVM, ['#'] = 1 << LOG_LLVM, [';'] = 1 << LOG_LLVM};
  Shaper shaper = {.format = format, .line = line, .names = names};
  start_line(&shaper);
  for (;;) {
    size_t at = shaper.at;
    while (at < line.size && !(SPECIAL_IN[(unsigned char)line.data[at]] >> format & 1))
      at++;
    if (at == line.size)
      break;
    shaper.at = at;
    read_special(&shaper, line.data[at]);
  }
  if (shaper.hashed < line.size)
    leave_out(&shaper, line.size, line.size);
  return shaper.hash;
}

Str line_opcode(Str line) {
  line = str_trim(line);
  Str result = str_before(line, "= ");
  if (result.size < line.size && !str_holds(result, "(") && !str_holds(result, "{"))
    line = str_from(line, result.size + strlen("= "));
  take_prefix(&line, "tail ");
  take_prefix(&line, "\"");
  return (Str){line.data, end_of(line, 0, is_name_character)};
}
