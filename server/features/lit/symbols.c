#include "features/lit/symbols.h"

#include "features/subject.h"
#include "features/symbols.h"
#include "ir/place.h"
#include "lit/words.h"

// Where a symbol is defined, and the module that it is defined in.
typedef struct {
  Span name, module;
} Definition;

typedef VEC(Definition) Definitions;

// Fills an empty list, in the order of the text. `stem` is the name without its `@`.
static void find_symbols_named(Document *document, Str stem, Definitions *out) {
  const LitTest *test = document->test->lit;
  Arena arena = {0};
  for (uint32_t i = 0; i < document->test->inputs.count; i++) {
    Analysis *analysis = test_document_of_input(document, i)->analysis;
    Symbols symbols = {0};
    find_named_symbols(analysis, &arena, &symbols);
    VEC_EACH (symbol, &symbols) {
      Str written = lit_text(test, symbol->selection);
      if (symbol->kind != SYMBOL_ALIAS &&
          str_equal(bare_name(analysis_language(analysis), written), stem))
        vec_push(out, (Definition){symbol->selection,
                                   test_document_module_at(document, symbol->span.start)});
    }
    vec_free(&symbols);
  }
  arena_free(&arena);
}

static uint32_t distance_between(uint32_t a, uint32_t b) {
  return a > b ? a - b : b - a;
}

// Tests use one name in many modules. A check means the one of its own module, or else the nearest.
static const Definition *definition_meant(const Definitions *definitions, uint32_t offset) {
  const Definition *best = NULL;
  uint64_t best_cost = UINT64_MAX;
  VEC_EACH (definition, definitions) {
    uint64_t cost = distance_between(definition->name.start, offset);
    cost += span_touches(definition->module, offset) ? 0 : UINT32_MAX;
    if (cost < best_cost) {
      best = definition;
      best_cost = cost;
    }
  }
  return best;
}

bool checked_symbol_at(Document *document, uint32_t offset, CheckedSymbol *symbol) {
  const LitTest *test = document->test->lit;
  const Check *check = lit_check_on_line(test, text_line_of(test->text, offset));
  if (!check || !span_touches(check->pattern, offset))
    return false;
  uint32_t start = offset + (test->source.data[offset] == '@');
  while (is_ir_name_part(test->source.data[start - 1]))
    start--;
  if (test->source.data[start - 1] != '@')
    return false;
  Str rest = str_from(test->source, start);
  Str stem = take_while(&rest, is_ir_name_part);
  Definitions definitions = {0};
  find_symbols_named(document, stem, &definitions);
  const Definition *meant = definition_meant(&definitions, offset);
  if (meant)
    *symbol = (CheckedSymbol){lit_span(test, stem), meant->name};
  vec_free(&definitions);
  return meant != NULL;
}

// One symbol that is being renamed.
typedef struct {
  const LitTest *test;
  Str stem;         // without `@` and quotes
  const char *name; // the new one, as it is written after an `@`
  Span definition;
  Definitions namesakes; // with itself
  Edits *edits;
} Renaming;

static bool is_in_block(const LitTest *test, const Check *check, uint32_t offset) {
  for (uint32_t i = check->blocks.start; i < check->blocks.end; i++)
    if (test->blocks.items[i].span.start <= offset && offset < test->blocks.items[i].span.end)
      return true;
  return false;
}

// A label often has the bare name: `CHECK-LABEL: f`, `CHECK-LABEL: func f(`, or `f:` in assembly.
static bool is_bare_label(const Check *check, Str pattern, Str before, Str after) {
  return check->kind == CHECK_LABEL && !contains(pattern, "@") && !str_ends_with(before, "%") &&
         (after.size == 0 || strchr("(:'{", *after.data));
}

static void rename_in_check(const Renaming *renaming, const Check *check) {
  const LitTest *test = renaming->test;
  Str pattern = lit_text(test, check->pattern);
  Str rest = pattern;
  for (size_t at; (at = find_word(rest, renaming->stem, is_ir_name_part)) != STR_NOT_FOUND;) {
    Span span = lit_span(test, (Str){rest.data + at, renaming->stem.size});
    Str before = lit_text(test, (Span){check->pattern.start, span.start});
    rest = str_from(rest, at + renaming->stem.size);
    bool is_quoted = str_starts_with(rest, "\"") &&
                     (str_ends_with(before, "@\"") || str_ends_with(before, "sym_name = \""));
    bool names_it =
        is_quoted || str_ends_with(before, "@") || is_bare_label(check, pattern, before, rest);
    if (!names_it || is_in_block(test, check, span.start) ||
        definition_meant(&renaming->namesakes, span.start)->name.start !=
            renaming->definition.start)
      continue;
    // A string keeps its quotes, but a symbol has them only if its new name does.
    bool takes_quotes = is_quoted && (*renaming->name == '"' || str_ends_with(before, "@\""));
    if (takes_quotes)
      span = (Span){span.start - 1, span.end + 1};
    vec_push(renaming->edits, (Edit){span, renaming->name});
  }
}

static const char *new_name_among(const Edits *edits, Span definition) {
  VEC_EACH (edit, edits)
    if (span_touches(definition, edit->span.start) && span_touches(definition, edit->span.end))
      return edit->text;
  return NULL;
}

void rename_in_checks(Document *document, uint32_t offset, Arena *arena, Edits *edits) {
  Document *part = test_document_at(document, offset);
  const Def *def = part ? mention_at(part->analysis, offset).def : NULL;
  if (!def || def->kind != NAME_SYMBOL)
    return;
  const LitTest *test = document->test->lit;
  Renaming renaming = {.test = test, .definition = def_place(def), .edits = edits};
  renaming.stem = bare_name(part->language, lit_text(test, renaming.definition));
  renaming.name = new_name_among(edits, renaming.definition);
  find_symbols_named(document, renaming.stem, &renaming.namesakes);
  if (renaming.name && renaming.namesakes.count > 0)
    VEC_EACH (check, &test->checks)
      if (check->kind != CHECK_COMMENT)
        rename_in_check(&renaming, check);
  vec_free(&renaming.namesakes);
  edits_settle(edits, arena);
}
