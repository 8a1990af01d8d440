#include "support/cases.h"

#include "languages/languages.h"
#include "support/expect.h"

#include <glob.h>

static void split_file(Cases *cases, Case one) {
  for (Str rest = one.file; rest.size;) {
    size_t title_end = str_find(rest, STR("\n"));
    size_t next = str_find(rest, STR("\n=== "));
    size_t end = next == STR_NOT_FOUND ? rest.size : next + 1;
    if (str_starts_with(rest, "=== ") && title_end != STR_NOT_FOUND) {
      one.title = arena_string(&cases->arena, str_slice(rest, (Span){4, (uint32_t)title_end}));
      one.marked = str_slice(rest, (Span){(uint32_t)title_end + 1, (uint32_t)end});
      vec_push(&cases->list, one);
    }
    rest = str_from(rest, end);
  }
}

static void read_file(Cases *cases, const Language *language, const char *path) {
  Buffer content = {0};
  EXPECT_MESSAGE(buffer_read_file(&content, path, SIZE_MAX / 2) == 0, "cannot read %s", path);
  split_file(cases,
             (Case){.language = language,
                    .path = arena_string(&cases->arena, str_of(path + sizeof SOURCE_DIR)),
                    .file = {arena_string(&cases->arena, buffer_str(&content)), content.size}});
  buffer_free(&content);
}

Cases cases_read(const char *filter) {
  Cases cases = {0};
  for (const Language *const *language = LANGUAGES; *language; language++) {
    glob_t found;
    glob(arena_format(&cases.arena, "%s/tests/cases/%s/*.cases", SOURCE_DIR, (*language)->id), 0,
         NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
      if (strstr(found.gl_pathv[i] + strlen(SOURCE_DIR), filter))
        read_file(&cases, *language, found.gl_pathv[i]);
    globfree(&found);
  }
  return cases;
}

void cases_free(Cases *cases) {
  vec_free(&cases->list);
  arena_free(&cases->arena);
}

// `rest` starts behind the opening mark. Returns what follows its bar.
static Str read_mark(Cases *cases, Str rest, uint32_t offset, Marks *marks) {
  size_t bar = str_find(rest, STR("|"));
  char *code = arena_string(&cases->arena, (Str){rest.data, bar});
  char *colon = strchr(code, ':');
  if (colon)
    *colon = '\0';
  vec_push(marks, (Mark){code, colon ? colon + 1 : "", {offset, offset}});
  return str_from(rest, bar + 1);
}

void case_unmark(Cases *cases, const Case *one, const char *line_break, Buffer *text,
                 Marks *marks) {
  Indices open = {0};
  for (Str rest = one->marked; rest.size;) {
    if (str_starts_with(rest, "«")) {
      vec_push(&open, marks->count);
      rest = read_mark(cases, str_from(rest, strlen("«")), (uint32_t)text->size, marks);
    } else if (open.count && str_starts_with(rest, "»")) {
      marks->items[vec_pop(&open)].span.end = (uint32_t)text->size;
      rest = str_from(rest, strlen("»"));
    } else {
      buffer_add(text, rest.data[0] == '\n' ? str_of(line_break) : (Str){rest.data, 1});
      rest = str_from(rest, 1);
    }
  }
  vec_free(&open);
}

void print_diagnostics(const Document *document, Buffer *out) {
  buffer_extend(out, 0);
  VEC_EACH (diagnostic, &document->diagnostics) {
    Position at = text_position(document->text, diagnostic->span.start, ENCODING_UTF8);
    buffer_format(out, "  %u:%u+%u severity %d [%s] %s", at.line + 1, at.character + 1,
                  span_size(diagnostic->span), diagnostic->severity, diagnostic->kind->code,
                  diagnostic->message);
    if (diagnostic->note)
      buffer_format(out, " (%s: %u+%u)", diagnostic->note, diagnostic->note_span.start,
                    span_size(diagnostic->note_span));
    buffer_add_char(out, '\n');
  }
}
