#include "lit/shell.h"

#include "base/vec.h"

#include <ctype.h>

typedef struct {
  Str line;
  uint32_t at;
  Arena *arena;
  Buffer word;
  VEC(ShellWord) words; // of the command that is being read
  ShellCommand command;
  VEC(ShellCommand) commands;
} ShellReader;

static char peek(const ShellReader *reader, uint32_t ahead) {
  return reader->at + ahead < reader->line.size ? reader->line.data[reader->at + ahead] : '\0';
}

static bool is_one_of(char c, const char *set) {
  return c && strchr(set, c);
}

static void skip_any(ShellReader *reader, const char *set) {
  while (is_one_of(peek(reader, 0), set))
    reader->at++;
}

static ShellWord read_word(ShellReader *reader) {
  uint32_t start = reader->at;
  char quote = 0;
  buffer_truncate(&reader->word, 0);
  for (; reader->at < reader->line.size; reader->at++) {
    char c = peek(reader, 0);
    char next = peek(reader, 1);
    if (!quote && is_one_of(c, " \t|&;<>"))
      break;
    if (c == '\\' && (quote == '"' ? is_one_of(next, "\"\\") : !quote && next)) {
      buffer_add_char(&reader->word, next);
      reader->at++;
    } else if (quote ? c == quote : is_one_of(c, "'\"")) {
      quote = quote ? 0 : c;
    } else {
      buffer_add_char(&reader->word, c);
    }
  }
  Str text = buffer_str(&reader->word);
  return (ShellWord){{arena_string(reader->arena, text), text.size}, {start, reader->at}};
}

static bool at_redirection(const ShellReader *reader) {
  char c = peek(reader, 0);
  bool has_stream = isdigit((unsigned char)c) || c == '&';
  return is_one_of(c, "<>") || (has_stream && peek(reader, 1) == '>');
}

static void read_redirection(ShellReader *reader) {
  bool reads = peek(reader, 0) == '<';
  reader->at++;
  skip_any(reader, "<>&");
  skip_any(reader, " \t");
  Str target = read_word(reader).text;
  if (reads)
    reader->command.input = target;
}

// How many words only say how the program is started, or belong to lit's `%if`.
static uint32_t count_leading_words(ShellReader *reader) {
  uint32_t count = 0;
  for (bool in_condition = false; count < reader->words.count; count++) {
    Str word = reader->words.items[count].text;
    bool is_setting = str_starts_with(word, "-") || memchr(word.data, '=', word.size);
    if (str_is(word, "not") || str_is(word, "!"))
      reader->command.negated = !reader->command.negated;
    else if (str_is(word, "%if") || in_condition)
      in_condition = !str_is(word, "%{");
    else if (!str_is(word, "env") && !is_setting)
      break;
  }
  return count;
}

static void end_command(ShellReader *reader) {
  uint32_t first = count_leading_words(reader);
  ShellCommand *command = &reader->command;
  command->word_count = reader->words.count - first;
  if (command->word_count) {
    command->words = arena_copy(reader->arena, reader->words.items + first,
                                command->word_count * sizeof(ShellWord));
    vec_push(&reader->commands, *command);
  }
  reader->words.count = 0;
  *command = (ShellCommand){0};
}

static void read_separator(ShellReader *reader) {
  end_command(reader);
  reader->command.piped = peek(reader, 0) == '|' && peek(reader, 1) != '|';
  skip_any(reader, "|&;");
}

static void read_command_part(ShellReader *reader) {
  if (reader->command.span.end == 0)
    reader->command.span.start = reader->at;
  if (at_redirection(reader))
    read_redirection(reader);
  else
    vec_push(&reader->words, read_word(reader));
  reader->command.span.end = reader->at;
}

ShellCommands shell_read(Str line, Arena *arena) {
  ShellReader reader = {.line = line, .arena = arena};
  for (skip_any(&reader, " \t"); reader.at < line.size; skip_any(&reader, " \t")) {
    if (is_one_of(peek(&reader, 0), "|&;") && !at_redirection(&reader))
      read_separator(&reader);
    else
      read_command_part(&reader);
  }
  end_command(&reader);
  ShellCommands commands = {.count = reader.commands.count};
  if (commands.count)
    commands.items =
        arena_copy(arena, reader.commands.items, commands.count * sizeof(ShellCommand));
  vec_free(&reader.commands);
  vec_free(&reader.words);
  buffer_free(&reader.word);
  return commands;
}

Str shell_program(const ShellCommand *command) {
  Str name = command->words[0].text;
  size_t start = name.size;
  while (start > 0 && name.data[start - 1] != '/')
    start--;
  name = str_from(name, start);
  size_t end = name.size;
  while (end > 0 && isdigit((unsigned char)name.data[end - 1]))
    end--;
  if (end > 0 && end < name.size && name.data[end - 1] == '-')
    name.size = end - 1;
  return name;
}

bool shell_is_option(Str word, const char *name, Str *value) {
  if (!str_starts_with(word, "-"))
    return false;
  word = str_from(word, str_starts_with(word, "--") ? 2 : 1);
  if (!str_starts_with(word, name))
    return false;
  Str rest = str_from(word, strlen(name));
  *value = str_starts_with(rest, "=") ? str_from(rest, 1) : (Str){0};
  return rest.size == 0 || value->data;
}

bool shell_has_option(const ShellCommand *command, const char *name) {
  Str value;
  EACH (word, command->words, command->word_count)
    if (shell_is_option(word->text, name, &value))
      return true;
  return false;
}

void shell_quote(Str text, char quote, Buffer *out) {
  bool is_plain = text.size > 0;
  EACH (c, text.data, text.size)
    is_plain &= isalnum((unsigned char)*c) || is_one_of(*c, "/._-+");
  if (is_plain) {
    buffer_add(out, text);
    return;
  }
  if (quote)
    buffer_add_char(out, quote);
  buffer_add_char(out, '\'');
  EACH (c, text.data, text.size)
    buffer_add(out, *c == '\'' ? STR("'\\''") : (Str){c, 1});
  buffer_add_char(out, '\'');
  if (quote)
    buffer_add_char(out, quote);
}
