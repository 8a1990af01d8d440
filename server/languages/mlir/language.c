#include "languages/mlir/mlir.h"

#include "analysis/aliases.h"
#include "languages/mlir/checks/checks.h"
#include "languages/mlir/ide/ide.h"
#include "languages/mlir/ide/rewriting.h"
#include "languages/mlir/parse/lower.h"
#include "languages/mlir/parse/operation.h"
#include "languages/mlir/registry/registry.h"
#include "languages/mlir/terms/derive.h"
#include "languages/mlir/terms/print.h"
#include "syntax/memory_cursor.h"

#include "mlir/src/pieces.h"

const TSLanguage *tree_sitter_irlsp_mlir(void);

// `// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //`, or the same between
// `***` in older logs. The title is `CSE (cse)`; a `Before` stays.
static Span snapshot_title(Str header) {
  static const char *const ENDINGS[] = {" ('", " //-", " ***", "\r", "\n"};
  size_t start = str_find(header, STR("IR Dump"));
  start = start == STR_NOT_FOUND ? 0 : start + strlen("IR Dump");
  start += start < header.size && header.data[start] == ' ';
  if (str_starts_with(str_from(header, start), "After "))
    start += strlen("After ");
  Str title = str_from(header, start);
  EACH (ending, ENDINGS, sizeof ENDINGS / sizeof *ENDINGS) {
    size_t end = str_find(title, str_of(*ending));
    title.size = end == STR_NOT_FOUND ? title.size : end;
  }
  return (Span){(uint32_t)start, (uint32_t)(start + title.size)};
}

static bool has_legal_escapes(const char *text) {
  for (; (text = strchr(text, '\\')); text += 2)
    if (!text[1] || (!strchr("\"\\nt", text[1]) &&
                     (mlir_hex_digit(text[1]) < 0 || mlir_hex_digit(text[2]) < 0)))
      return false;
  return true;
}

// An alias with a dot would be a dialect's, and `#1` behind a value is its result number.
static bool suits_kind(NameKind kind, const char *text) {
  if (kind == NAME_ALIAS)
    return !strchr(text, '.') && !is_digit(text[1]);
  return strcmp(text, "@\"\"") != 0 && has_legal_escapes(text);
}

// A symbol is defined by `@name`, `@"name"` or, in the generic form, `"name"`. The stem must do as
// a reference too.
static Name name_for(const Def *def, Str spelling, Str stem) {
  char sigil = def->kind == NAME_SYMBOL ? '@' : spelling.size ? spelling.data[0] : '%';
  Arena scratch = {0};
  Parser parser = {.scratch = &scratch};
  const char *text = arena_format(&scratch, "%c%.*s", sigil, STR_ARG(stem));
  uint32_t size = (uint32_t)strlen(text);
  lexer_start(&parser.lexer, text, &(Statement){.span = {0, size}});
  unsigned kind = parser.lexer.token.kind;
  bool legal = size == stem.size + 1 && token_span(&parser).end == size && kind >= TOKEN_VALUE &&
               kind <= TOKEN_BANG && suits_kind(def->kind, text);
  Name name = legal ? token_name(&parser) : 0;
  arena_free(&scratch);
  return name;
}

static const Term *derive(Resolver *resolver, const Term *derived) {
  TermPool *pool = resolver_terms(resolver);
  return registry_made(derived) ? registry_derive(pool, derived)
                                : mlir_derived_value(pool, derived);
}

static void describe_def(Analysis *analysis, const Def *def, Details *details) {
  (void)analysis;
  if (def->kind == NAME_SYMBOL && def->flags & (DEF_PRIVATE | DEF_NESTED))
    vec_push(&details->rows,
             (DetailRow){"Visibility", def->flags & DEF_PRIVATE ? "private" : "nested"});
}

const Language MLIR_LANGUAGE = {
    .id = "mlir",
    .extensions = (const char *const[]){".mlir", ".ttir", ".ttgir", ".fir", ".cir", NULL},
    .syntax = {tree_sitter_irlsp_mlir, scan_piece, "mlir"},
    .sigils = "%^@#!",
    .sigil = {[NAME_VALUE] = "%", [NAME_BLOCK] = "^", [NAME_SYMBOL] = "@", [NAME_ALIAS] = "#"},
    .comment = "//",
    .closer = "}",
    .phi_entry_per_edge = true,
    .partial_snapshots = true,
    .lower = mlir_lower,
    .snapshot_title = snapshot_title,
    .print_term = mlir_print_term,
    .name_for = name_for,
    .derive = derive,
    .check = mlir_check,
    .expected_error_word = "xpected-error", // its first letter is too common to search for
    .expects_error = mlir_expects_error,
    .add_expectation = mlir_add_expectation,
    .fallback_reason = mlir_fallback_reason,
    .describe_def = describe_def,
    .describe_op = mlir_explain_op,
    .describe_word = mlir_describe_word,
    .edge_label = mlir_edge_label,
    .rewriter = &MLIR_REWRITER,
    .find_declaration = mlir_find_declaration,
    .suggest = mlir_suggest,
    .source_location = mlir_source_location,
    .inlined_at = mlir_inlined_at,
};
