#include "features/subject.h"

#include "analysis/aliases.h"
#include "ir/place.h"
#include "ir/walk.h"

#include <ctype.h>

enum { TITLE_BYTES = 80, DERIVED_SEARCH_STEPS = 1000 };

// The block that a reference names by way of its function, or NULL.
static Def *addressed_block(const Op *op, const Ref *ref) {
  if (ref->kind != NAME_LITERAL || !(ref->flags & REF_NESTED) || ref == op->refs)
    return NULL;
  const Def *function = ref_target(ref - 1);
  const Binding *binding = function && function->op->region_count
                               ? lookup_name(function->op->regions, NAME_BLOCK, ref->name)
                               : NULL;
  // Until the function is renumbered, a new value may have the block's number too.
  Def *def = binding ? binding->defs : NULL;
  while (def && def->kind != NAME_BLOCK)
    def = def->next;
  return def;
}

void find_block_addresses(Analysis *analysis, const Region *body, BlockAddresses *out) {
  const Def *function = body->flags & REGION_FUNCTION ? op_symbol(body->parent) : NULL;
  if (!function || !function->binding)
    return;
  const Uses *uses = analysis_uses(analysis, function->binding);
  VEC_EACH (use, uses) {
    const Ref *next = use->ref + 1;
    const Def *block =
        next < use->op->refs + use->op->ref_count ? addressed_block(use->op, next) : NULL;
    if (block)
      vec_push(out, (BlockAddress){op_place(use->op, next->span), block});
  }
}

static Def *argument_named(const Region *region, Name name) {
  const Binding *binding = lookup_name(region, NAME_VALUE, name);
  bool is_own = binding && binding->region == region && binding->defs->op->flags & OP_PARAMETERS;
  return is_own ? binding->defs : NULL;
}

const Binding *shared_binding(const Def *argument, const Region *region) {
  if (!(argument->op->flags & OP_PARAMETERS) || region == op_region(argument->op))
    return NULL;
  const Def *twin = argument_named(region, argument->name);
  return twin && def_place(twin).start == def_place(argument).start ? twin->binding : NULL;
}

Def *repeated_argument(const Op *op, const Ref *ref) {
  bool may_repeat = ref->kind == NAME_VALUE && ref->flags & REF_OPTIONAL && !ref->binding;
  return may_repeat && op->region_count ? argument_named(op->regions, ref->name) : NULL;
}

Span with_result_number(const Text *text, Span name) {
  if (text_byte(text, name.end) == '#')
    for (name.end++; isdigit((unsigned char)text_byte(text, name.end));)
      name.end++;
  return name;
}

Mention mention_of(const Located *located) {
  Ref *ref = located->ref;
  Def *named = NULL;
  if (ref)
    named = ref->binding ? ref_definition(ref) : addressed_block(located->op, ref);
  if (ref && !named)
    named = repeated_argument(located->op, ref);
  if (named)
    return (Mention){named->binding, named, ref, op_place(located->op, ref->span)};
  Def *def = located->def;
  return def && def->binding ? (Mention){def->binding, def, NULL, def_place(def)} : (Mention){0};
}

Mention mention_at(Analysis *analysis, uint32_t offset) {
  Located located = analysis_locate(analysis, offset);
  return mention_of(&located);
}

static bool holds_functions(const Region *region) {
  const Op *first = region_first(region);
  if (first && first->flags & (OP_LABEL | OP_PARAMETERS | OP_TRIVIA))
    first = op_next_significant(first);
  return first && first->region_count && op_def_of_kind(first, NAME_SYMBOL);
}

bool region_is_function(const Region *region) {
  if (region->flags & (REGION_FUNCTION | REGION_SYMBOL_TABLE))
    return region->flags & REGION_FUNCTION;
  return op_def_of_kind(region->parent, NAME_SYMBOL) && !holds_functions(region);
}

bool op_is_function(const Op *op) {
  return op->flags & OP_FUNCTION || (op->region_count && region_is_function(op->regions));
}

const Op *op_enclosing_function(const Op *op) {
  while (op && !op_is_function(op))
    op = op_parent(op);
  return op;
}

const Def *op_symbol(const Op *op) {
  if (op->flags & (OP_LABEL | OP_PARAMETERS))
    return NULL;
  EACH (def, op->defs, op->def_count)
    if (def->kind == NAME_SYMBOL && (def->name || span_size(def->span)))
      return def;
  const Region *region = op_region(op);
  bool global = op->flags & OP_FUNCTION || (region && region->flags & REGION_ROOT);
  return global && op->def_count && op->defs->name ? op->defs : NULL;
}

// As in MLIR's generic form, which names a symbol by a string. Its references need no quotes.
static bool is_plain_string(Str written) {
  size_t plain = 1;
  while (plain < written.size &&
         (isalnum((unsigned char)written.data[plain]) || written.data[plain] == '_'))
    plain++;
  return written.size > 2 && *written.data == '"' && plain == written.size - 1 &&
         !isdigit((unsigned char)written.data[1]);
}

static void print_symbol(const Language *language, const Def *symbol, Buffer *out) {
  Buffer written = {0};
  op_text(symbol->op, symbol->span, &written);
  if (is_plain_string(buffer_str(&written)) && language->sigil[symbol->kind])
    buffer_format(out, "%s%.*s", language->sigil[symbol->kind],
                  STR_ARG(bare_name(language, buffer_str(&written))));
  else
    def_print(language, symbol, out);
  buffer_free(&written);
}

Span op_print_title(Analysis *analysis, const Op *op, Buffer *out) {
  const Def *symbol = op_symbol(op);
  if (symbol) {
    print_symbol(analysis_language(analysis), symbol, out);
    return def_place(symbol);
  }
  Span name = op_place(op, span_size(op->name) ? op->name : op->span);
  Span shown = name;
  if (op->flags & OP_FUNCTION && op->region_count && op->regions->span.start > op->name.end)
    shown.end = region_place(op->regions).start - 1;
  excerpt_of(analysis_text(analysis), shown, TITLE_BYTES, out);
  return name;
}

Str bare_name(const Language *language, Str written) {
  if (written.size && is_sigil_of(language, NAME_ANY, *written.data))
    written = str_from(written, 1);
  bool quoted = written.size > 1 && *written.data == '"' && str_ends_with(written, "\"");
  return quoted ? (Str){written.data + 1, written.size - 2} : written;
}

// Parts of a term are shared, so a whole walk may be very long. One that is cut off says yes.
static bool has_derived_part(const Term *term, uint32_t *steps_left) {
  if (!term || !(term->flags & TERM_UNRESOLVED))
    return false;
  if (term->kind == TERM_DERIVED || !*steps_left)
    return true;
  --*steps_left;
  EACH (child, term->children, term->child_count)
    if (has_derived_part(*child, steps_left))
      return true;
  return false;
}

const Term *type_to_show(Analysis *analysis, const Op *op, const Term *type) {
  uint32_t steps = DERIVED_SEARCH_STEPS;
  return has_derived_part(type, &steps) ? analysis_resolve(analysis, op, type) : type;
}

void shorten(Buffer *buffer, size_t start, size_t limit) {
  if (buffer->size - start <= limit)
    return;
  size_t end = start + limit;
  while (end > start && (buffer->data[end] & 0xc0) == 0x80)
    end--;
  buffer_truncate(buffer, end);
  buffer_add_string(buffer, "…");
}

void excerpt_of(const Text *text, Span span, uint32_t limit, Buffer *out) {
  uint32_t line_end = text_line(text, text_line_of(text, span.start)).end;
  uint32_t end = span.end < line_end ? span.end : line_end;
  if (end < span.start)
    end = span.start;
  // Twice the limit leaves room for indentation.
  bool cut = end - span.start > 2 * limit;
  Buffer line = {0};
  text_copy(text, (Span){span.start, cut ? span.start + 2 * limit : end}, &line);
  Str content = buffer_str(&line);
  content = str_trim(str_starts_with(content, "\xef\xbb\xbf") ? str_from(content, 3) : content);
  size_t start = out->size;
  buffer_add(out, content);
  shorten(out, start, cut && content.size && content.size <= limit ? content.size - 1 : limit);
  buffer_free(&line);
}

const char *keep_in_arena(Arena *arena, Buffer *buffer) {
  const char *string = arena_string(arena, buffer_str(buffer));
  buffer_free(buffer);
  return string;
}

int compare_by_span(const void *left, const void *right) {
  const Span *a = left;
  const Span *b = right;
  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  return (a->end < b->end) - (a->end > b->end);
}
