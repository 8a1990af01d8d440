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

// The body as cJSON gets it: each text is replaced by its index, and the list of changes is empty.
typedef struct {
  Message *message;
  Buffer json;
  size_t open_brackets; // of the list of changes, while that is being read
  const char *problem;
} Skeleton;

static Buffer *output_of(Skeleton *skeleton) {
  return skeleton->open_brackets > 0 ? &skeleton->message->changes : &skeleton->json;
}

// Moves the start of `*punctuation` to the skeleton if it opens the list of changes.
static void begin_changes(Skeleton *skeleton, Str *punctuation) {
  const char *bracket = memchr(punctuation->data, '[', punctuation->size);
  if (!bracket || skeleton->message->has_changes)
    return;
  Str before = {punctuation->data, (size_t)(bracket - punctuation->data)};
  if (!str_is(str_trim(before), ":"))
    return;
  buffer_add(&skeleton->json, STR(":["));
  *punctuation = str_from(*punctuation, before.size + 1);
  skeleton->message->has_changes = true;
  skeleton->open_brackets = 1;
}

// Moves as much of `*punctuation` to the list of changes as lies before its closing bracket.
static void continue_changes(Skeleton *skeleton, Str *punctuation) {
  size_t size = 0;
  for (; size < punctuation->size; size++) {
    skeleton->open_brackets += punctuation->data[size] == '[';
    skeleton->open_brackets -= punctuation->data[size] == ']';
    if (skeleton->open_brackets == 0)
      break;
  }
  buffer_add(&skeleton->message->changes, (Str){punctuation->data, size});
  *punctuation = str_from(*punctuation, size);
}

// Returns what is wrong, or NULL.
static const char *write_skeleton(Skeleton *skeleton) {
  Message *message = skeleton->message;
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
    if (str_is(previous, "contentChanges"))
      begin_changes(skeleton, &between);
    if (skeleton->open_brackets > 0)
      continue_changes(skeleton, &between);
    if (skeleton->json.size + between.size + (is_text ? 0 : string.size) > LIMIT_JSON_BYTES)
      return "the message exceeds the limit of 16 MiB, document text and changes aside";
    buffer_add(&skeleton->json, between);
    if (quote && is_text)
      lift_text(message, string, output_of(skeleton));
    else if (quote)
      write_without_nul(output_of(skeleton), string);
    previous = string;
  }
  return NULL;
}

static void parse(void *context) {
  Skeleton *skeleton = context;
  buffer_extend(&skeleton->message->body, 0);
  skeleton->problem = write_skeleton(skeleton);
  if (skeleton->problem)
    return;
  skeleton->message->json = cJSON_ParseWithOpts(buffer_str(&skeleton->json).data, NULL, true);
  if (!skeleton->message->json)
    skeleton->problem = NOT_JSON;
}

Message *message_parse(Buffer *body, const char **problem) {
  Message *message = xcalloc(1, sizeof *message);
  message->body = *body;
  *body = (Buffer){0};
  Skeleton skeleton = {.message = message};
  *problem = memory_try(parse, &skeleton) ? skeleton.problem : MESSAGE_NO_MEMORY;
  buffer_free(&skeleton.json);
  if (!*problem)
    return message;
  *body = message->body;
  message->body = (Buffer){0};
  message_free(message);
  return NULL;
}

void message_free(Message *message) {
  if (!message)
    return;
  cJSON_Delete(message->json);
  buffer_free(&message->body);
  buffer_free(&message->changes);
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

bool message_changes(const Message *message, Str *changes) {
  const cJSON *list = json_at(message->json, "params.contentChanges");
  *changes = str_trim(buffer_str(&message->changes));
  return message->has_changes && cJSON_IsArray(list) && !list->child;
}

cJSON *message_take_change(Str *changes) {
  const char *end = NULL;
  size_t size = changes->size < LIMIT_JSON_BYTES ? changes->size : LIMIT_JSON_BYTES;
  cJSON *change = cJSON_ParseWithLengthOpts(changes->data, size, &end, false);
  if (!change)
    return NULL;
  *changes = str_trim(str_from(*changes, (size_t)(end - changes->data)));
  if (changes->size == 0)
    return change;
  if (changes->size > 1 && changes->data[0] == ',') {
    *changes = str_from(*changes, 1);
    return change;
  }
  cJSON_Delete(change);
  return NULL;
}
