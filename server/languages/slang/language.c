#include "languages/slang/operands.h"
#include "syntax/memory_cursor.h"

#include "slang/src/pieces.h"

const TSLanguage *tree_sitter_irlsp_slang(void);

// `### title:`
static Span snapshot_title(Str header) {
  Str title = str_trim(str_from(header, strlen("###")));
  uint32_t start = (uint32_t)(title.data - header.data);
  return (Span){start, start + (uint32_t)title.size - str_ends_with(title, ":")};
}

static Name name_for(const Def *def, Str spelling, Str stem) {
  (void)spelling;
  for (size_t i = 0; i < stem.size; i++)
    if (!is_word_character(stem.data[i]))
      return 0;
  return def->name && stem.size ? slang_name(stem) : 0;
}

static const Suggestion KEYWORDS[] = {
    {SUGGEST_KEYWORD, "let", "A value", "let  %${1:name}\t: ${2:Int}\t= $3"},
    {SUGGEST_KEYWORD, "block", "A block", "block %${1:name}:"},
    {SUGGEST_KEYWORD, "func", "A function",
     "func %${1:name}\t: Func(${2:Void})\n{\nblock %${3:entry}:\n\t$4\n}"},
};

static const char *const TYPES[] = {"Void",  "Bool",   "Int",    "Int8", "Int16", "Int64",  "UInt",
                                    "UInt8", "UInt16", "UInt64", "Half", "Float", "Double", "Vec",
                                    "Mat",   "Array",  "Ptr",    "Func", "Type"};

// Operands stand in parentheses, so what follows a word such as `let` or `struct` is a new name.
static bool is_one_word(Str text) {
  for (size_t i = 0; i < text.size; i++)
    if (!is_word_character(text.data[i]))
      return false;
  return text.size > 0;
}

static void suggest(Analysis *analysis, Suggestions *suggestions) {
  (void)analysis;
  Str before = str_trim(suggestions->before);
  suggestions->is_new_name = is_one_word(before) || str_ends_with(before, "param");
  if (!before.size)
    EACH (keyword, KEYWORDS, COUNT_OF(KEYWORDS))
      vec_push(&suggestions->found, *keyword);
  if (!before.size || str_ends_with(before, "="))
    opcode_table_suggest(&SLANG_OPCODES, suggestions);
  else if (slang_expects_block(before))
    suggestions->only = NAME_BLOCK;
  else if (str_ends_with(before, ":") && !str_starts_with(before, "block"))
    EACH (type, TYPES, COUNT_OF(TYPES))
      vec_push(&suggestions->found, (Suggestion){SUGGEST_TYPE, *type, NULL, NULL});
}

static bool write_block(const Op *branch, const Ref *edge, const char *name, Arena *arena,
                        NewBlock *block) {
  (void)branch, (void)edge;
  *block = (NewBlock){arena_format(arena, "block %s:", name), "unreachable", NULL};
  return true;
}

static const Rewriter REWRITER = {.write_block = write_block};

const Language SLANG_LANGUAGE = {
    .id = "slang-ir",
    .extensions = (const char *const[]){".slangir", NULL},
    .syntax = {tree_sitter_irlsp_slang, scan_piece, "slang"},
    .sigils = "%",
    .sigil = {"%", "%", "%", "%"},
    .closer = "}",
    .lower = slang_lower,
    .snapshot_title = snapshot_title,
    .print_term = print_as_written,
    .name_for = name_for,
    .check = slang_check,
    .check_flow = slang_check_flow,
    .describe_def = slang_describe_def,
    .describe_op = opcode_entry_describe,
    .implied_location = slang_implied_location,
    .carry_location = slang_carry_location,
    .edge_label = slang_edge_label,
    .rewriter = &REWRITER,
    .suggest = suggest,
};
