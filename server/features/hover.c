#include "features/hover.h"

#include "analysis/aliases.h"
#include "base/limits.h"
#include "features/demangle.h"
#include "features/hover_card.h"
#include "features/markdown.h"
#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "workspace/source_index.h"

#include <ctype.h>

enum { LINE_BYTES = 400, DEFINITION_LINES = 6, USES_ASKED_FOR_TYPE = 64, FUNCTION_BYTES = 60 };

static void add_code_block(Card *card) {
  shorten(&card->code, 0, TERM_PRINT_LIMIT);
  markdown_code_block(card->out, card->language->id, buffer_str(&card->code));
  buffer_truncate(&card->code, 0);
}

static void add_meaning(Card *card, const Details *details) {
  if (!details->meaning)
    return;
  markdown_paragraph(card->out);
  buffer_add_string(card->out, details->meaning);
  if (details->reference) {
    buffer_add_string(card->out, " [Reference");
    markdown_link_end(card->out, details->reference, 0);
  }
  markdown_paragraph(card->out);
}

// Frees the rows.
static void add_details(Card *card, Details *details) {
  markdown_paragraph(card->out);
  if (details->summary)
    markdown_text(card->out, str_trim(str_of(details->summary)));
  add_meaning(card, details);
  VEC_EACH (row, &details->rows) {
    card_field(card, row->label);
    buffer_add_string(&card->code, row->code);
    card_code(card);
  }
  vec_free(&details->rows);
  markdown_paragraph(card->out);
}

// It comes last, so that Markdown which it leaves open spoils nothing else.
static void add_description(Card *card, const Details *details) {
  if (!details->description || !*details->description)
    return;
  markdown_paragraph(card->out);
  buffer_add_string(card->out, "---\n\n");
  buffer_add_string(card->out, details->description);
}

static void add_place(Card *card, const char *label, const SourceLocation *location) {
  const char *uri = location->file ? source_uri(card->sources, location) : NULL;
  card_field(card, label);
  buffer_add_string(card->out, uri ? "[" : "");
  buffer_add_string(&card->code, location->file ? location->file : "?");
  if (location->line)
    buffer_format(&card->code, ":%u", location->line);
  if (location->line && location->column)
    buffer_format(&card->code, ":%u", location->column);
  card_code(card);
  if (uri)
    markdown_link_end(card->out, uri, 0);
  if (location->function) {
    buffer_add_string(card->out, " in ");
    buffer_add_string(&card->code, location->function);
    shorten(&card->code, 0, FUNCTION_BYTES);
    card_code(card);
  }
}

static void add_source_location(Card *card, const Op *op) {
  SourceEntry source;
  if (!source_of_op(card->analysis, op, &card->arena, &source))
    return;
  add_place(card, "Source", &source.location);
  const SourceLocation *call = source.location.caller;
  for (int depth = 0; call && depth < LIMIT_INLINED_CALLS; call = call->caller, depth++)
    add_place(card, "Inlined at", call);
}

static void add_demangled_name(Card *card, const Def *def) {
  Buffer written = {0};
  op_text(def->op, def->span, &written);
  if (demangle(card->language, buffer_str(&written), TERM_PRINT_LIMIT, &card->code)) {
    card_field(card, "Demangled");
    card_code(card);
  }
  buffer_free(&written);
}

static void add_expansion(Card *card, const Def *def, const Term *type) {
  const Term *resolved = type && type->flags & TERM_UNRESOLVED
                             ? analysis_resolve(card->analysis, def->op, type)
                             : NULL;
  if (!resolved || resolved->flags & TERM_INCOMPLETE)
    return;
  card_field(card, def->kind == NAME_ALIAS ? "Expands to" : "Type expands to");
  term_print(card->language, resolved, &card->code);
  card_code(card);
}

static void add_origin(Card *card, const Mention *mention) {
  const Def *def = mention->def;
  markdown_line(card->out);
  buffer_add_string(card->out, "Defined on ");
  card_line_link(card, def_place(def).start);
  Point point = point_of_op(def->op);
  if (def->kind == NAME_VALUE && point_in_flow(point).region) {
    buffer_add_string(card->out, " in block ");
    card_add_position(card, point);
  }
  uint32_t others = 0;
  for (const Def *other = mention->binding->defs->next; other; other = other->next)
    others += !(other->flags & DEF_TENTATIVE);
  if (others)
    buffer_format(card->out, ", and in %u other place%s", others, others == 1 ? "" : "s");
  uint32_t uses = mention->binding->use_count;
  if (def->kind == NAME_VALUE)
    buffer_format(card->out, " · %u use%s", uses, uses == 1 ? "" : "s");
}

static uint32_t indent_of(const Text *text, uint32_t line) {
  Span span = text_line(text, line);
  uint32_t indent = 0;
  while (indent < span_size(span) && indent < LINE_BYTES &&
         isblank((unsigned char)text_byte(text, span.start + indent)))
    indent++;
  return indent;
}

// The indentation to take away. Lines that are aligned far to the right move in further.
static uint32_t margin_of(const Text *text, uint32_t first, uint32_t end) {
  enum { STEP = 2 };
  uint32_t least = UINT32_MAX;
  for (uint32_t line = first + 1; line < end; line++)
    least = indent_of(text, line) < least ? indent_of(text, line) : least;
  return least > indent_of(text, first) + STEP ? least - STEP : indent_of(text, first);
}

// From the line of the name to the end of the operation's own text, or to its first region.
static void add_definition(Card *card, const Def *def) {
  const Text *text = analysis_text(card->analysis);
  const Op *op = def->op;
  uint32_t first = text_line_of(text, def_place(def).start);
  uint32_t last = first;
  if (!(op->flags & (OP_PARAMETERS | OP_LABEL)))
    last = text_line_of(text, op->region_count && span_size(region_place(op->regions))
                                  ? region_place(op->regions).start
                                  : op_place(op, op->span).end);
  uint32_t end = last < first + DEFINITION_LINES ? last + 1 : first + DEFINITION_LINES;
  uint32_t margin = margin_of(text, first, end);
  excerpt_of(text, text_line(text, first), LINE_BYTES, &card->code);
  for (uint32_t line = first + 1; line < end; line++) {
    uint32_t indent = indent_of(text, line);
    buffer_format(&card->code, "\n%*s", (int)(indent > margin ? indent - margin : 0), "");
    excerpt_of(text, text_line(text, line), LINE_BYTES, &card->code);
  }
  if (last >= end)
    buffer_add_string(&card->code, " …");
  add_code_block(card);
}

// An operation of an unknown dialect does not tell the type of its result, but a use may.
static const Term *type_from_uses(Card *card, const Mention *mention) {
  const Ref *ref = mention->ref;
  if (ref && ref->type)
    return type_to_show(card->analysis, mention->def->op, ref->type);
  if (mention->binding->use_count > USES_ASKED_FOR_TYPE || (!ref && mention->def->count > 1))
    return NULL;
  const Uses *uses = analysis_uses(card->analysis, mention->binding);
  VEC_EACH (use, uses)
    if (use->ref->type && use->ref->result == (ref ? ref->result : 0))
      return type_to_show(card->analysis, use->op, use->ref->type);
  return NULL;
}

static const Term *type_of_value(Card *card, const Mention *mention) {
  const Def *def = mention->def;
  const Term *type = mention->ref ? def_type(def, mention->ref->result) : def->type;
  type = type_to_show(card->analysis, def->op, type);
  return type ? type : type_from_uses(card, mention);
}

static void add_typed_name(Card *card, const Mention *mention, const Term *type) {
  const Def *def = mention->def;
  def_print(card->language, def, &card->code);
  if (def->count > 1 && mention->ref)
    buffer_format(&card->code, "#%u", mention->ref->result);
  else if (def->count > 1)
    buffer_format(&card->code, ":%u", def->count);
  buffer_add_string(&card->code, " : ");
  term_print(card->language, type, &card->code);
  add_code_block(card);
}

static void add_name(Card *card, const Mention *mention) {
  const Def *def = mention->def;
  const Term *type = def->kind == NAME_VALUE ? type_of_value(card, mention) : def->type;
  bool typed = def->kind == NAME_VALUE && type;
  if (typed)
    add_typed_name(card, mention, type);
  if (!typed || mention->ref)
    add_definition(card, def);
  Details details = {.arena = &card->arena};
  if (card->language->describe_def)
    card->language->describe_def(card->analysis, def, &details);
  // A language that describes the name spells its type out in its own way.
  if (!details.summary && !details.rows.count && def->kind != NAME_SYMBOL)
    add_expansion(card, def, type);
  add_details(card, &details);
  add_demangled_name(card, def);
  add_origin(card, mention);
  add_source_location(card, def->op);
  card_add_incoming(card, def);
  card_add_reaching_stores(card, def->op);
  add_description(card, &details);
}

static void add_operation(Card *card, const Op *op) {
  op_text(op, op->name, &card->code);
  add_code_block(card);
  size_t heading = card->out->size;
  Details details = {.arena = &card->arena};
  if (card->language->describe_op)
    card->language->describe_op(card->analysis, op, &details);
  add_details(card, &details);
  Point point = point_of_op(op);
  if (point_in_flow(point).region) {
    card_field(card, "Block");
    card_add_position(card, point);
    card_add_immediate_dominator(card, point_in_flow(point));
  }
  add_source_location(card, op);
  if (op->flags & OP_PHI && op->def_count)
    card_add_incoming(card, op->defs);
  card_add_reaching_stores(card, op);
  add_description(card, &details);
  if (card->out->size == heading)
    buffer_truncate(card->out, 0);
}

// These two return the span that the hover is about.

static Span add_word(Card *card, const Op *op, uint32_t offset) {
  if (!card->language->describe_word || op->flags & OP_HIDDEN)
    return (Span){0};
  Details details = {.arena = &card->arena};
  Span word = card->language->describe_word(card->analysis, op, offset, &details);
  if (span_size(word)) {
    excerpt_of(analysis_text(card->analysis), word, LINE_BYTES, &card->code);
    add_code_block(card);
    add_details(card, &details);
    add_description(card, &details);
  }
  vec_free(&details.rows);
  return word;
}

static Span add_statement(Card *card, const Op *op, uint32_t offset) {
  Span name = op_place(op, op->name);
  bool on_name = span_size(name) && span_touches(name, offset);
  Span word = on_name ? (Span){0} : add_word(card, op, offset);
  if (span_size(word))
    return word;
  bool on_blank = (unsigned char)text_byte(analysis_text(card->analysis), offset) <= ' ';
  if (op->flags & OP_HIDDEN || (on_blank && !on_name))
    return (Span){0};
  if (op->flags & OP_LABEL)
    card_add_block(card, op_region(op), op_block(op));
  else if (span_size(name))
    add_operation(card, op);
  return on_name ? name : (Span){0};
}

Hover hover_at(Analysis *analysis, uint32_t offset, const char *uri, SourceFiles *sources) {
  Hover hover = {0};
  Card card = {.analysis = analysis,
               .language = analysis_language(analysis),
               .uri = uri,
               .sources = sources,
               .out = &hover.markdown};
  Located located = analysis_locate(analysis, offset);
  Mention mention = mention_of(&located);
  hover.span =
      mention.ref ? with_result_number(analysis_text(analysis), mention.span) : mention.span;
  bool undefined = located.ref && located.ref->kind != NAME_LITERAL;
  if (mention.def && mention.def->kind == NAME_BLOCK)
    card_add_block(&card, op_region(mention.def->op), def_block(mention.def));
  else if (mention.def)
    add_name(&card, &mention);
  else if (located.op && !undefined)
    hover.span = add_statement(&card, located.op, offset);
  else if (located.op && located.ref->flags & REF_CALLEE)
    hover.span = add_word(&card, located.op, offset); // an intrinsic needs no declaration
  while (str_ends_with(buffer_str(&hover.markdown), "\n"))
    buffer_truncate(&hover.markdown, hover.markdown.size - 1);
  buffer_free(&card.code);
  arena_free(&card.arena);
  return hover;
}
