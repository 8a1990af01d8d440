// What a hover says about names and operations.

#include "analysis/aliases.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/llvm/hooks.h"
#include "languages/llvm/hover/rows.h"
#include "languages/llvm/llvm.h"
#include "languages/llvm/rules.h"

static Str text_of(const Op *op, Span span, Arena *arena) {
  Buffer text = {0};
  op_text(op, span, &text);
  Str kept = str_of(arena_string(arena, buffer_str(&text)));
  buffer_free(&text);
  return kept;
}

static void describe_type_definition(Analysis *analysis, const Def *def, Details *details) {
  const Term *type = analysis_resolve(analysis, def->op, def->type);
  if (!llvm_describe_layout(def->op, type, true, details) && term_is(def->type, LT_STRUCT)) {
    Buffer code = {0};
    llvm_print_members(&LLVM_LANGUAGE, def->type, &code);
    add_row(details, "Members", &code);
  }
}

// What an `alloca`, a global or a `getelementptr` points to.
static void describe_address(Analysis *analysis, const Op *op, Details *details) {
  if (op->code == LL_GETELEMENTPTR && !(op->flags & OP_BROKEN)) {
    Scan scan = {0};
    scan_open(&scan, op);
    scan_past(&scan, "getelementptr");
    llvm_describe_offset(analysis, &scan, details);
    scan_free(&scan);
  } else if ((op->code == LL_ALLOCA || op->code == LL_GLOBAL) && llvm_subject(op)) {
    Buffer code = {0};
    term_print(&LLVM_LANGUAGE, llvm_subject(op), &code);
    add_row(details, "Points to", &code);
    // An `alloca` with a count holds several.
    if (op->code == LL_GLOBAL || op->flags & OP_SLOT)
      llvm_describe_layout(op, analysis_resolve(analysis, op, llvm_subject(op)), false, details);
  }
}

void llvm_describe_def(Analysis *analysis, const Def *def, Details *details) {
  const Op *op = def->op;
  if (op->code == LL_TYPE) {
    describe_type_definition(analysis, def, details);
  } else if (op->code == LL_METADATA) {
    llvm_describe_tbaa(op, details);
    llvm_describe_weights(analysis, op, NULL, details);
  } else if (op->code == LL_DIRECTIVE && def->kind == NAME_ALIAS) {
    llvm_describe_group(op, details);
  } else if (op->code == LL_FUNCTION && def->kind == NAME_SYMBOL) {
    llvm_explain_intrinsic(text_of(op, def->span, details->arena), details);
  } else {
    describe_address(analysis, op, details);
  }
  if (def->kind == NAME_VALUE)
    llvm_describe_variables(analysis, def, details);
}

static void describe_group_use(const Scan *use, const Op *group, Details *details) {
  Scan scan = {0};
  scan_open(&scan, group);
  scan_past(&scan, "{");
  Span content = {scan.token.span.start, scan.token.span.start};
  for (; scan.token.kind != '}' && scan.token.kind != LEX_END; scan_next(&scan))
    content.end = scan.token.span.end;
  if (span_size(content))
    vec_push(&details->rows,
             (DetailRow){arena_format(details->arena, "Attributes %.*s", STR_ARG(scan_word(use))),
                         arena_string(details->arena, str_slice(buffer_str(&scan.text), content))});
  scan_free(&scan);
}

// The groups and the metadata that an instruction or a function names.
static void describe_attachments(Analysis *analysis, const Op *op, Details *details) {
  enum { MOST_ROWS = 32 };
  Scan scan = {0};
  scan_open(&scan, op);
  for (Str kind = STR(""); scan.token.kind != LEX_END && details->rows.count < MOST_ROWS;
       scan_next(&scan)) {
    bool is_named = scan.token.kind == LEX_GROUP || scan.token.kind == LEX_METADATA;
    const Def *def = is_named ? scan_definition(&scan) : NULL;
    if (def && scan.token.kind == LEX_GROUP)
      describe_group_use(&scan, def->op, details);
    else if (def && str_is(kind, "!tbaa"))
      llvm_describe_tbaa(def->op, details);
    else if (def && str_is(kind, "!prof"))
      llvm_describe_weights(analysis, def->op, op, details);
    kind = scan_word(&scan);
  }
  scan_free(&scan);
}

void llvm_describe_op(Analysis *analysis, const Op *op, Details *details) {
  const Ref *callee = op_ref_with(op, REF_CALLEE);
  if (callee && op->code != LL_FUNCTION)
    llvm_explain_intrinsic(text_of(op, callee->span, details->arena), details);
  if (!details->meaning)
    llvm_explain_operation(text_of(op, op->name, details->arena), details);
  describe_address(analysis, op, details);
  if (op->code == LL_DEBUG_RECORD)
    llvm_describe_record(op, details);
  else if (op->code < LL_LABEL || op->code == LL_FUNCTION)
    describe_attachments(analysis, op, details);
}
