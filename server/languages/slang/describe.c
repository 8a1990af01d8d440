// What hover shows of Slang IR beyond the model: decorations and places in the source.

#include "ir/place.h"
#include "ir/walk.h"
#include "languages/slang/slang.h"

enum { MOST_DECORATIONS = 16 };

static char *text_of(const Op *op, Span span, Arena *arena) {
  Buffer text = {0};
  op_text(op, span, &text);
  char *copy = arena_string(arena, buffer_str(&text));
  buffer_free(&text);
  return copy;
}

// They stand on the lines before the parameter, inside the label's text.
static void describe_parameter(const Def *def, Details *details) {
  Str text = str_of(text_of(def->op, (Span){def[-1].span.end, def->span.start}, details->arena));
  while (text.size && details->rows.count < MOST_DECORATIONS) {
    size_t size = strcspn(text.data, "\r\n");
    Str line = str_trim((Str){text.data, size});
    if (str_starts_with(line, "["))
      vec_push(&details->rows, (DetailRow){"Decoration", arena_string(details->arena, line)});
    text = str_from(text, size + (size < text.size));
  }
}

void slang_describe_def(Analysis *analysis, const Def *def, Details *details) {
  (void)analysis;
  if ((def->op->flags & OP_LABEL) && def != def->op->defs) {
    describe_parameter(def, details);
    return;
  }
  const Op *first = def->op;
  for (int i = 0; i < MOST_DECORATIONS; i++) {
    const Op *previous = op_previous(first);
    if (!previous || previous->code != SLANG_DECORATION || previous->region_count)
      break;
    first = previous;
  }
  for (const Op *op = first; op != def->op; op = op_next(op))
    vec_push(&details->rows, (DetailRow){"Decoration", text_of(op, op->span, details->arena)});
}

// A location names its file only if that differs from the location before it.
bool slang_carry_location(const Op *op, Arena *arena, SourceLocation *carried) {
  if (!term_is(op->facts, SLANG_LOCATION))
    return false;
  Str path = op->facts->text;
  if (path.size > 1 && path.data[0] == '"' && path.data[path.size - 1] == '"')
    path = (Str){path.data + 1, path.size - 2};
  if (path.size)
    carried->file = arena_string(arena, path);
  carried->line = (uint32_t)op->facts->numbers[0];
  carried->column = (uint32_t)op->facts->numbers[1];
  return carried->file != NULL;
}

bool slang_implied_location(const Op *op, Arena *arena, SourceLocation *location) {
  if (!term_is(op->facts, SLANG_LOCATION))
    return false;
  const Region *root = region_root(op_region(op));
  const Op *naming = op;
  for (const Op *at = region_first(root); at; at = at == op ? NULL : op_next_within(at, root))
    if (term_is(at->facts, SLANG_LOCATION) && at->facts->text.size)
      naming = at;
  *location = (SourceLocation){0};
  return slang_carry_location(naming, arena, location) && slang_carry_location(op, arena, location);
}
