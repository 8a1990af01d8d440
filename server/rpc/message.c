#include "rpc/message.h"

#include "base/limits.h"
#include "text/utf8.h"

#include <ctype.h>

// The body's bytes that are yet to be read. A NUL lies at `end`.
typedef struct {
  char *at, *end;
} Reader;

// Reads `\uXXXX`.
static bool read_unit(Reader *reader, uint32_t *unit) {
  if (reader->at[0] != '\\' || reader->at[1] != 'u')
    return false;
  *unit = 0;
  for (int i = 2; i < 6; i++) {
    unsigned char digit = (unsigned char)reader->at[i];
    if (!isxdigit(digit))
      return false;
    *unit = *unit * 16 + (uint32_t)(digit <= '9' ? digit - '0' : (digit | ' ') - 'a' + 10);
  }
  reader->at += 6;
  return true;
}

static bool read_code_point(Reader *reader, uint32_t *code) {
  if (!read_unit(reader, code))
    return false;
  Reader ahead = *reader;
  uint32_t low;
  if ((*code & 0xfc00) == 0xd800 && read_unit(&ahead, &low) && (low & 0xfc00) == 0xdc00) {
    *code = 0x10000 + ((*code & 0x3ff) << 10 | (low & 0x3ff));
    *reader = ahead;
  } else if ((*code & 0xf800) == 0xd800) {
    *code = UTF8_REPLACEMENT;
  }
  return true;
}

// Returns how many bytes it wrote, or 0 for a bad escape.
static size_t decode_escape(Reader *reader, char *out) {
  static const char MEANINGS[256] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                     ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
  char meaning = MEANINGS[(unsigned char)reader->at[1]];
  if (meaning) {
    reader->at += 2;
    *out = meaning;
    return 1;
  }
  uint32_t code;
  return read_code_point(reader, &code) ? utf8_encode(code, out) : 0;
}

// Reads from behind the opening quote to behind the closing one.
static bool decode_string(Reader *reader, Str *string) {
  char *start = reader->at;
  char *out = start;
  for (char *quote = NULL;;) {
    if (!quote || quote < reader->at)
      quote = memchr(reader->at, '"', (size_t)(reader->end - reader->at));
    if (!quote)
      return false;
    char *escape = memchr(reader->at, '\\', (size_t)(quote - reader->at));
    size_t plain = (size_t)((escape ? escape : quote) - reader->at);
    memmove(out, reader->at, plain);
    out += plain;
    reader->at += plain;
    if (!escape)
      break;
    size_t written = decode_escape(reader, out);
    if (written == 0)
      return false;
    out += written;
  }
  reader->at++;
  *string = (Str){start, (size_t)(out - start)};
  return true;
}

static void write_without_nul(Buffer *out, Str string) {
  buffer_add_char(out, '"');
  EACH (byte, string.data, string.size) {
    if (*byte == '"' || *byte == '\\')
      buffer_add_char(out, '\\');
    buffer_add(out, *byte ? (Str){byte, 1} : STR("\\ufffd"));
  }
  buffer_add_char(out, '"');
}

static void lift_text(Message *message, Str text, Buffer *out) {
  buffer_add_char(out, '"');
  json_write_number(out, message->texts.count);
  buffer_add_char(out, '"');
  vec_push(&message->texts, text);
}

// cJSON would take these for blanks, and so see a `text` where write_skeleton sees none.
static bool has_control_character(Str text) {
  EACH (byte, text.data, text.size)
    if ((unsigned char)*byte < ' ' && *byte != '\t' && *byte != '\n' && *byte != '\r')
      return true;
  return false;
}

static const char NOT_JSON[] = "the message is not valid JSON";

// Writes the body for cJSON, with each text replaced by its index. Returns what is wrong, or NULL.
static const char *write_skeleton(Message *message, Buffer *out) {
  Reader reader = {message->body.data, message->body.data + message->body.size};
  Str previous = {0};
  while (reader.at < reader.end) {
    char *quote = memchr(reader.at, '"', (size_t)(reader.end - reader.at));
    Str between = {reader.at, (size_t)((quote ? quote : reader.end) - reader.at)};
    Str string = {0};
    reader.at = quote ? quote + 1 : reader.end;
    if (has_control_character(between) || (quote && !decode_string(&reader, &string)))
      return NOT_JSON;
    bool is_text = str_is(previous, "text") && str_is(str_trim(between), ":");
    if (out->size + between.size + (is_text ? 0 : string.size) > LIMIT_JSON_BYTES)
      return "the message exceeds the limit of 16 MiB, document text aside";
    buffer_add(out, between);
    if (quote && is_text)
      lift_text(message, string, out);
    else if (quote)
      write_without_nul(out, string);
    previous = string;
  }
  return NULL;
}

Message *message_parse(Buffer *body, const char **problem) {
  Message *message = xcalloc(1, sizeof *message);
  buffer_extend(body, 0);
  message->body = *body;
  *body = (Buffer){0};
  Buffer skeleton = {0};
  *problem = write_skeleton(message, &skeleton);
  if (!*problem)
    message->json = cJSON_ParseWithOpts(buffer_str(&skeleton).data, NULL, true);
  buffer_free(&skeleton);
  if (message->json)
    return message;
  *problem = *problem ? *problem : NOT_JSON;
  message_free(message);
  return NULL;
}

void message_free(Message *message) {
  if (!message)
    return;
  cJSON_Delete(message->json);
  buffer_free(&message->body);
  vec_free(&message->texts);
  free(message);
}

bool message_text(const Message *message, const cJSON *object, Str *text) {
  const char *index = json_string_at(object, "text");
  if (!index)
    return false;
  *text = message->texts.items[strtoul(index, NULL, 10)];
  return true;
}
