#include "features/lit/completion.h"

#include "base/hash.h"
#include "features/symbols.h"
#include "lit/directives.h"
#include "lit/words.h"

enum { MOST_ITEMS = 200, DETAIL_BYTES = 200 };

typedef struct {
  Document *document;
  const LitTest *test;
  uint32_t offset;
  Arena *arena;
  Completions *out;
  Map offered;
} Completer;

// Takes the word that ends at the cursor, and returns the text of the line before it.
static Str start_word(Completer *completer, bool (*belongs)(char c)) {
  const LitTest *test = completer->test;
  uint32_t line_start = text_line(test->text, text_line_of(test->text, completer->offset)).start;
  uint32_t start = completer->offset;
  while (start > line_start && belongs(test->source.data[start - 1]))
    start--;
  completer->out->word = (Span){start, completer->offset};
  return lit_text(test, (Span){line_start, start});
}

static bool has_in_order(Str label, Str typed) {
  size_t matched = 0;
  EACH (c, label.data, label.size)
    matched += matched < typed.size &&
               tolower((unsigned char)*c) == tolower((unsigned char)typed.data[matched]);
  return matched == typed.size;
}

static void offer(Completer *completer, CompletionKind kind, Str label, Str detail) {
  Completions *out = completer->out;
  uint64_t key = hash_str(label) | 1;
  if (out->items.count == MOST_ITEMS ||
      !has_in_order(label, lit_text(completer->test, out->word)) ||
      map_find(&completer->offered, key))
    return;
  map_insert(&completer->offered, key);
  // Many variables may share one long pattern.
  if (detail.size > DETAIL_BYTES)
    detail.size = DETAIL_BYTES;
  vec_push(&out->items, (Completion){.kind = kind,
                                     .label = arena_string(completer->arena, label),
                                     .detail = arena_string(completer->arena, detail)});
}

static void offer_directives(Completer *completer) {
  VEC_EACH (prefix, &completer->test->prefixes) {
    for (CheckKind kind = CHECK_PLAIN; kind < CHECK_COMMENT; kind++) {
      if (prefix->is_comment && kind != CHECK_PLAIN)
        break;
      const char *label = arena_format(completer->arena, "%.*s%s%s:", STR_ARG(prefix->name),
                                       DIRECTIVES[kind].suffix, kind == CHECK_COUNT ? "2" : "");
      const char *meaning = prefix->is_comment ? "No check." : DIRECTIVES[kind].meaning;
      offer(completer, COMPLETION_KEYWORD, str_of(label), str_of(meaning));
    }
  }
}

// Those that the calls of this check have defined by now, the latest first.
static void offer_variables(Completer *completer, const Check *check, bool numeric) {
  const LitTest *test = completer->test;
  bool *is_shared = ARENA_NEW(completer->arena, bool, test->prefixes.count);
  VEC_EACH (call, &test->calls)
    if (lit_call_has_prefix(call, check->prefix))
      VEC_EACH (prefix, &call->prefixes)
        is_shared[*prefix] = true;
  for (uint32_t i = check->mentions.end; i > 0; i--) {
    const VariableMention *mention = &test->mentions.items[i - 1];
    const Check *definer = &test->checks.items[mention->check];
    if (mention->defines && mention->is_numeric == numeric && is_shared[definer->prefix] &&
        mention->name.end < completer->out->word.start)
      offer(completer, COMPLETION_VALUE, lit_text(test, mention->name),
            lit_text(test, definer->pattern));
  }
  VEC_EACH (call, &test->calls) {
    if (!lit_call_has_prefix(call, check->prefix))
      continue;
    VEC_EACH (definition, &call->definitions) {
      Str value = *definition;
      Str name = take_until(&value, '=');
      offer(completer, COMPLETION_VALUE, name, value);
    }
  }
}

static void offer_symbols(Completer *completer) {
  Document *part = test_document_at(completer->document, completer->offset);
  if (!part)
    return;
  Symbols symbols = {0};
  find_named_symbols(part->analysis, completer->arena, &symbols);
  VEC_EACH (symbol, &symbols) {
    Str name = lit_text(completer->test, symbol->selection);
    CompletionKind kind = symbol->kind == SYMBOL_FUNCTION ? COMPLETION_FUNCTION : COMPLETION_SYMBOL;
    if (take_text(&name, "@"))
      offer(completer, kind, name, STR(""));
  }
  vec_free(&symbols);
}

static bool is_global_variable_part(char c) {
  return is_variable_part(c) || c == '$';
}

static bool is_in_expression(Str before) {
  bool is_open = false;
  for (size_t at; (at = str_find(before, STR("[[#"))) != STR_NOT_FOUND;) {
    before = str_from(before, at + strlen("[[#"));
    is_open = true;
  }
  return is_open && !contains(before, "]]");
}

static void complete_in_pattern(Completer *completer, const Check *check) {
  Str before = start_word(completer, is_global_variable_part);
  if (str_ends_with(before, "[[") || is_in_expression(before))
    offer_variables(completer, check, !str_ends_with(before, "[["));
  else if (str_ends_with(start_word(completer, is_ir_name_part), "@"))
    offer_symbols(completer);
}

bool test_complete_at(Document *document, uint32_t offset, Arena *arena, Completions *out) {
  const LitTest *test = document->test->lit;
  Completer completer = {
      .document = document, .test = test, .offset = offset, .arena = arena, .out = out};
  const Check *check = lit_check_on_line(test, text_line_of(test->text, offset));
  bool is_in_check = check && offset >= check->directive.end;
  bool is_first_word = test->comment.size > 0 &&
                       str_equal(str_trim(start_word(&completer, is_prefix_part)), test->comment);
  if (is_first_word && !check)
    offer_directives(&completer);
  else if (is_in_check && check->kind != CHECK_COMMENT)
    complete_in_pattern(&completer, check);
  map_free(&completer.offered);
  return is_in_check || is_first_word;
}
