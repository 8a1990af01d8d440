// The elements that describe custom directives, beyond those of TableGen's formats.

#include "languages/mlir/parse/conventions.h"
#include "languages/mlir/parse/format.h"

void add_format_type(Parser *p, const FormatElement *values, const Term *type) {
  DraftTypes *slot = format_types_of(p, values);
  if (p->op->repeat_depth)
    scratch_push(p, &p->op->repeated_types, (RepeatedType){slot, type});
  else
    *slot = (DraftTypes){.list = term_list(p->pool, &type, 1), .span = p->lexer.previous};
}

// Each turn takes all the types of one group.
static void gather_repeated_types(Parser *p, Span span) {
  OpDraft *draft = p->op;
  while (draft->repeated_types.count) {
    DraftTypes *slot = draft->repeated_types.items->slot;
    uint32_t base = p->terms.count;
    uint32_t kept = 0;
    VEC_EACH (item, &draft->repeated_types) {
      if (item->slot == slot)
        push_term(p, item->type);
      else
        draft->repeated_types.items[kept++] = *item;
    }
    draft->repeated_types.count = kept;
    *slot = (DraftTypes){.list = pop_node(p, TERM_LIST, base), .span = span};
  }
}

// A comma may also be the format's own.
static bool take_comma_before(Parser *p, const FormatElement *item) {
  Checkpoint comma = checkpoint(p);
  if (!take_token(p, ','))
    return false;
  if (format_start(p, item) == STARTS)
    return true;
  backtrack(p, &comma);
  return false;
}

static void read_repeat(Parser *p, const FormatElement *item) {
  uint32_t start = token_span(p).start;
  p->op->repeat_depth++;
  for (bool more = format_start(p, item) == STARTS; more; more = take_comma_before(p, item))
    format_read(p, item);
  if (!--p->op->repeat_depth)
    gather_repeated_types(p, span_since(p, start));
}

static void read_same_types(Parser *p, const FormatElement *element) {
  uint32_t start = token_span(p).start;
  bool is_one = element->kind == FORMAT_SAME_TYPE;
  const Term *type = is_one ? parse_type(p) : NULL;
  const Term *list = is_one ? term_list(p->pool, &type, 1) : parse_types(p);
  EACH (argument, element->children, element->child_count) {
    if (is_one && p->op->repeat_depth)
      add_format_type(p, argument->children, type);
    else
      *format_types_of(p, argument->children) = (DraftTypes){list, span_since(p, start), is_one};
  }
}

void read_macro_element(Parser *p, const FormatElement *element) {
  if (element->kind == FORMAT_REPEAT)
    read_repeat(p, element->children);
  else if (element->kind == FORMAT_TIED)
    add_format_type(p, element->children->children, parse_tied_type(p, NULL));
  else
    read_same_types(p, element);
}
