#include "languages/llvm/parser.h"

#include "base/limits.h"
#include "common/piece.h"

void ll_report(Parser *p, const DiagnosticKind *kind, Span span, const char *message) {
  Problem *slot = kind->severity == SEVERITY_ERROR ? &p->problem : &p->warning;
  if (!slot->kind)
    *slot = (Problem){kind, span, message};
}

// Releases number their words, as in `DW_LANG_C17` and `DW_LANG_C23`.
static bool differs_in_digits_only(Str a, Str b) {
  for (size_t i = 0; a.size == b.size && i < a.size; i++)
    if (a.data[i] != b.data[i] && !(is_digit(a.data[i]) && is_digit(b.data[i])))
      return false;
  return a.size == b.size;
}

void ll_guess(Guess *guess, Str known) {
  enum { SHORT_WORD = 5 };
  unsigned limit = guess->word.size < SHORT_WORD ? 1 : 2;
  unsigned distance = str_distance(guess->word, known, limit);
  if (distance <= limit && (!guess->nearest.size || distance < guess->distance) &&
      !differs_in_digits_only(guess->word, known))
    *guess = (Guess){guess->word, known, distance};
}

void ll_report_unknown(Parser *p, Span span, const char *noun, const Guess *guess) {
  if (guess->nearest.size)
    ll_report(p, DIAG_SYNTAX, span,
              ll_format(p, "unknown %s; did you mean '%.*s'?", noun, STR_ARG(guess->nearest)));
  else
    ll_report(p, DIAG_UNKNOWN_NAME, span, ll_format(p, "LLVM 22 has no such %s", noun));
}

Str ll_content(Parser *p, Str text) {
  if (text.size < 2 || text.data[0] != '"')
    return text;
  if (!memchr(text.data, '\\', text.size))
    return (Str){text.data + 1, text.size - 2};
  Buffer plain = {0};
  llvm_unquote(text, &plain);
  Str content = {arena_string(build_scratch(p->builder), buffer_str(&plain)), plain.size};
  buffer_free(&plain);
  return content;
}

static void ll_fail_with(Parser *p, const DiagnosticKind *kind, Span span, const char *message) {
  if (p->failed)
    return;
  // What was reported so far may come from misreading the broken text.
  p->problem = (Problem){kind, span, message};
  p->failed = true;
  p->culprit = p->token;
  p->token = (Token){.kind = LEX_END, .span = {p->previous.end, p->previous.end}};
}

static const char *unclosed_token(Str text) {
  if (str_starts_with(text, "/*"))
    return "this comment is never closed";
  return memchr(text.data, '"', text.size) ? "this string is not closed" : NULL;
}

void ll_fail(Parser *p, const char *expected) {
  enum { LONGEST_QUOTED = 40 };
  if (p->failed)
    return;
  Arena *scratch = build_scratch(p->builder);
  Span span = p->token.span;
  Str found = ll_text(p, span);
  const char *message = p->token.kind == LEX_INVALID ? unclosed_token(found) : NULL;
  if (message) {
    span.end = found.data[0] == '/' ? span.start + 2 : span.end;
  } else if (p->token.kind == LEX_END) {
    span = p->previous;
    message = arena_format(scratch, "expected %s after this", expected);
  } else if (found.size > LONGEST_QUOTED || (unsigned char)found.data[0] < ' ') {
    message = arena_format(scratch, "expected %s", expected);
  } else {
    message = arena_format(scratch, "expected %s, found '%.*s'", expected, STR_ARG(found));
  }
  ll_fail_with(p, DIAG_SYNTAX, span, message);
}

void ll_expect(Parser *p, char punctuation) {
  if (!ll_accept(p, (unsigned)punctuation))
    ll_fail(p, (char[]){'\'', punctuation, '\'', 0});
}

void ll_close_list(Parser *p, char closer) {
  if (!ll_accept(p, (unsigned)closer) && !p->failed)
    ll_fail(p, ll_format(p, "',' or '%c'", closer));
}

void ll_expect_word(Parser *p, const char *word) {
  if (!ll_accept_word(p, word) && !p->failed)
    ll_fail(p, ll_format(p, "'%s'", word));
}

void ll_expect_string(Parser *p) {
  if (!ll_accept(p, LEX_STRING))
    ll_fail(p, "a string");
}

unsigned ll_accept_one_of(Parser *p, const char *words) {
  unsigned place =
      p->token.kind == LEX_WORD ? llvm_word_among(ll_text(p, p->token.span), words) : 0;
  if (place)
    ll_advance(p);
  return place;
}

unsigned ll_expect_one_of(Parser *p, const char *words, const char *expected) {
  unsigned place = ll_accept_one_of(p, words);
  if (!place)
    ll_fail(p, expected);
  return place;
}

uint64_t ll_unsigned(Parser *p) {
  Str text = ll_text(p, p->token.span);
  if (p->token.kind != LEX_INTEGER || text.data[0] == '-' || text.data[0] == 's') {
    ll_fail(p, "a number without a sign");
    return 0;
  }
  ll_advance(p);
  return text.data[0] == 'u' ? strtoull(text.data + 1, NULL, 16) : llvm_number(text);
}

bool ll_descend(Parser *p) {
  if (p->depth >= LIMIT_TERM_DEPTH) {
    ll_fail_with(p, DIAG_LIMIT, p->previous,
                 ll_format(p, "this is nested more than %d levels deep", LIMIT_TERM_DEPTH));
    return false;
  }
  p->depth++;
  return true;
}

void ll_add_placed_fact(Parser *p, unsigned kind, unsigned number, Typed first,
                        const Term *second) {
  uint32_t start = p->op->span.start;
  int64_t numbers[] = {number, first.span.start - start, first.span.end - start};
  const Term *children[] = {first.type, second};
  vec_push(&p->facts, term_make(p->terms, &(Term){.kind = (uint16_t)kind,
                                                  .numbers = numbers,
                                                  .number_count = 3,
                                                  .children = children,
                                                  .child_count = second ? 2 : 1}));
}

void ll_require(Parser *p, unsigned rule, Typed first, const Term *second) {
  if (p->problem.kind)
    return;
  if (!llvm_rule_is_decidable(rule, first.type, second)) {
    ll_add_placed_fact(p, LT_RULE, rule, first, second);
  } else if (!llvm_rule_holds(rule, first.type, second)) {
    Buffer message = {0};
    const DiagnosticKind *kind = llvm_rule_explain(rule, first.type, second, &message);
    ll_report(p, kind, first.span, arena_string(build_scratch(p->builder), buffer_str(&message)));
    buffer_free(&message);
  }
}

Name ll_name(const Parser *p, unsigned space, Span span) {
  return llvm_name(space, str_from(ll_text(p, span), 1));
}

Ref *ll_reference(Parser *p, NameKind kind, unsigned space, const Term *type) {
  Span span = ll_advance(p);
  return build_ref(p->builder, kind, ll_name(p, space, span), span, type);
}

// Only a definition's facts are read from elsewhere. Without names, those of others repeat.
Item ll_named_item(Parser *p, ItemKind kind, const Ref *ref) {
  uint32_t count;
  build_refs(p->builder, &count);
  int64_t name = p->op->code == LL_METADATA ? (int64_t)ref->name : 0;
  return (Item){.kind = kind, .value = name, .detail = count - 1};
}

Def *ll_definition(Parser *p, NameKind kind, unsigned space) {
  Span span = ll_advance(p);
  return build_def(p->builder, kind, ll_name(p, space, span), span, NULL);
}

void ll_define_key(Parser *p, Name node, uint64_t number) {
  Name key = (hash_combine(node, number) & ~NAME_NUMBERED_BIT) | 1;
  Span span = {p->op->span.start, p->op->span.start};
  build_def(p->builder, NAME_LITERAL, key, span, NULL)->flags = DEF_IMPLICIT | DEF_REPEATABLE;
}

static void mention_local(Parser *p, bool in_body) {
  unsigned next = ll_peek(p).kind;
  Ref *ref;
  if (!in_body || next == LEX_LOCAL || next == LEX_GLOBAL || next == '*')
    ref = ll_reference(p, NAME_ALIAS, SPACE_TYPE, NULL);
  else if (str_is(ll_text(p, p->previous), "label"))
    ref = ll_reference(p, NAME_BLOCK, SPACE_LOCAL, NULL);
  else
    ref = ll_reference(p, NAME_ANY, SPACE_LOCAL, NULL);
  ref->flags = ref->kind == NAME_BLOCK && p->op->flags & (OP_TERMINATOR | OP_UNKNOWN)
                   ? REF_EDGE
                   : REF_UNORDERED;
}

void ll_mention(Parser *p, bool in_body) {
  switch (p->token.kind) {
  case LEX_LOCAL:
    mention_local(p, in_body);
    break;
  case LEX_GLOBAL:
    ll_reference(p, NAME_SYMBOL, SPACE_GLOBAL, NULL);
    break;
  case LEX_COMDAT:
    ll_reference(p, NAME_SYMBOL, SPACE_COMDAT, NULL);
    break;
  case LEX_METADATA:
    ll_reference(p, NAME_ALIAS, SPACE_METADATA, NULL);
    break;
  case LEX_GROUP:
    ll_reference(p, NAME_ALIAS, SPACE_GROUP, NULL);
    break;
  default:
    ll_advance(p);
  }
}
