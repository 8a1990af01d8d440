#include "languages/llvm/llvm.h"

#include "languages/llvm/hooks.h"
#include "languages/llvm/quotations.h"
#include "languages/llvm/rewriting.h"
#include "languages/llvm/types.h"
#include "syntax/memory_cursor.h"

#include "llvm/src/pieces.h"

const TSLanguage *tree_sitter_irlsp_llvm(void);

const Language LLVM_LANGUAGE = {
    .id = "llvm",
    .extensions = (const char *const[]){".ll", ".llir", NULL},
    .syntax = {tree_sitter_irlsp_llvm, scan_piece, "llvm"},
    .sigils = "%@!#$",
    .sigil = {[NAME_VALUE] = "%", [NAME_BLOCK] = "%", [NAME_SYMBOL] = "@", [NAME_ALIAS] = "%"},
    .comment = ";",
    .closer = "}",
    .unchanged_title = "omitted because no change",
    .phi_entry_per_edge = true,
    .partial_snapshots = true,
    .lower = llvm_lower,
    .snapshot_title = llvm_snapshot_title,
    .print_term = llvm_print_term,
    .name_for = llvm_name_for,
    .derive = llvm_derive,
    .check = llvm_check,
    .check_flow = llvm_check_flow,
    .describe_def = llvm_describe_def,
    .describe_op = llvm_describe_op,
    .describe_word = llvm_describe_word,
    .known_signature = llvm_known_signature,
    .source_location = llvm_source_location,
    .inlined_at = llvm_inlined_at,
    .edge_label = llvm_edge_label,
    .rewriter = &LLVM_REWRITER,
    .quotations = &LLVM_QUOTATIONS,
    .suggest = llvm_suggest,
    .namesake = llvm_namesake,
    .add_phi_entry = llvm_add_phi_entry,
};
