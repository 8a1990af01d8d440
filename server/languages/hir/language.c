#include "ir/place.h"
#include "languages/common/edge_labels.h"
#include "languages/hir/hir.h"
#include "syntax/memory_cursor.h"

#include "hir/src/pieces.h"

const TSLanguage *tree_sitter_irlsp_hir(void);

// `JIT: file:line -- title:`
static Span snapshot_title(Str header) {
  Span title = {(uint32_t)(str_find(header, STR(" -- ")) + strlen(" -- ")), (uint32_t)header.size};
  while (span_size(title) &&
         (is_blank(header.data[title.end - 1]) || header.data[title.end - 1] == ':'))
    title.end--;
  return title;
}

static Name name_for(const Def *def, Str spelling, Str stem) {
  (void)spelling;
  return def->kind == NAME_SYMBOL ? 0 : hir_name(def->kind, stem);
}

// Immediates come first, in angle brackets, and the registers behind them.
static NameKind kind_behind(Str before) {
  bool in_immediates =
      memchr(before.data, '<', before.size) && !memchr(before.data, '>', before.size);
  return in_immediates ? NAME_BLOCK : NAME_VALUE;
}

static void suggest(Analysis *analysis, Suggestions *suggestions) {
  (void)analysis;
  Str before = str_trim(suggestions->before);
  // Registers start with a `v`, and no opcode does.
  suggestions->is_new_name = str_is(before, "bb") || str_is(before, "fun") ||
                             (!before.size && str_starts_with(suggestions->word, "v"));
  if (suggestions->region->flags & REGION_ROOT) {
    if (!before.size)
      vec_push(&suggestions->found, (Suggestion){SUGGEST_KEYWORD, "fun", "A function",
                                                 "fun ${1:name} {\n  bb 0 {\n    $2\n  }\n}"});
    return;
  }
  if (!before.size)
    vec_push(&suggestions->found,
             (Suggestion){SUGGEST_KEYWORD, "bb", "A block", "bb ${1:1} {\n  $2\n}"});
  if (!before.size || str_ends_with(before, "="))
    opcode_table_suggest(&HIR_OPCODES, suggestions);
  else if (str_find(before, STR("Branch")) != STR_NOT_FOUND ||
           str_find(before, STR("Phi")) != STR_NOT_FOUND)
    suggestions->only = kind_behind(before);
  else
    suggestions->unfit = 1U << NAME_BLOCK;
}

// HIR has no undefined value to offer.
static bool add_phi_entry(const Op *phi, const char *block, const char *value, Arena *arena,
                          Edit *edit) {
  if (phi->ref_count < 2 || !value)
    return false;
  Span tail = {phi->refs[phi->ref_count - 1].span.end, phi->refs[phi->ref_count - 2].span.end};
  Buffer kept = {0};
  op_text(phi, tail, &kept);
  *edit = (Edit){op_place(phi, tail), arena_format(arena, ", %s%s %s", block, kept.data, value)};
  buffer_free(&kept);
  return true;
}

static const char *edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                              Arena *arena) {
  (void)analysis;
  (void)edge;
  (void)arena;
  const OpcodeEntry *entry = op->info;
  return entry && str_starts_with(str_of(entry->name), "CondBranch") ? condition_label(index)
                                                                     : NULL;
}

static bool write_block(const Op *branch, const Ref *edge, const char *name, Arena *arena,
                        NewBlock *block) {
  (void)branch, (void)edge;
  *block = (NewBlock){arena_format(arena, "bb %s {", name), "Unreachable", "}"};
  return true;
}

static const Rewriter REWRITER = {.guarded = (const char *const[]){"IntBinaryOp", NULL},
                                  .write_block = write_block};

const Language HIR_LANGUAGE = {
    .id = "cinderx-hir",
    .extensions = (const char *const[]){".hir", NULL},
    .syntax = {tree_sitter_irlsp_hir, scan_piece, "hir"},
    .sigils = "",
    .sigil = {"", "", "", ""},
    .closer = "}",
    .lower = hir_lower,
    .snapshot_title = snapshot_title,
    .print_term = print_as_written,
    .name_for = name_for,
    .check = hir_check,
    .describe_op = opcode_entry_describe,
    .edge_label = edge_label,
    .rewriter = &REWRITER,
    .suggest = suggest,
    .add_phi_entry = add_phi_entry,
};
