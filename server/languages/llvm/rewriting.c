// How quick fixes write LLVM IR: see ir/rewriter.h.

#include "languages/llvm/rewriting.h"

#include "analysis/aliases.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/llvm/lexer.h"
#include "languages/llvm/rules.h"

static const char *keep(Arena *arena, Buffer *text) {
  const char *kept = arena_string(arena, buffer_str(text));
  buffer_free(text);
  return kept;
}

static const char *write_phi(const NewValue *phi, const PhiEntry *entries, uint32_t count) {
  if (strcmp(phi->type, "token") == 0)
    return NULL;
  Buffer text = {0};
  buffer_format(&text, "%s = phi %s", phi->name, phi->type);
  EACH (entry, entries, count)
    buffer_format(&text, "%s [ %s, %s ]", entry == entries ? "" : ",", entry->value, entry->block);
  return keep(phi->arena, &text);
}

static const Term *signature_type(Analysis *analysis, const Op *op, const Ref *operand) {
  (void)operand;
  const Op *function = op->code == LL_RET ? op_parent(op) : NULL;
  return function ? analysis_resolve(analysis, op, term_child(llvm_subject(function), 0)) : NULL;
}

// A cast that these few tests get wrong fails its trial.
static void find_casts(const Op *user, const Term *from, const Term *to, const char **casts) {
  (void)user;
  bool same_shape = llvm_is_vector(from)
                        ? from->kind == to->kind && llvm_size(from) == llvm_size(to)
                        : !llvm_is_vector(to);
  from = llvm_scalar(from);
  to = llvm_scalar(to);
  if (!same_shape) {
    casts[0] = "bitcast";
  } else if (from->kind == LT_INTEGER && to->kind == LT_INTEGER) {
    bool widens = llvm_size(from) < llvm_size(to);
    casts[0] = !widens ? "trunc" : llvm_size(from) == 1 ? "zext" : "sext";
    casts[1] = !widens ? NULL : llvm_size(from) == 1 ? "sext" : "zext";
  } else if (llvm_is_float(from) && llvm_is_float(to)) {
    casts[0] = from->kind < to->kind ? "fpext" : "fptrunc";
  } else if (from->kind == LT_INTEGER && llvm_is_float(to)) {
    casts[0] = "sitofp";
    casts[1] = "uitofp";
  } else if (llvm_is_float(from) && to->kind == LT_INTEGER) {
    casts[0] = "fptosi";
    casts[1] = "fptoui";
  } else if (from->kind == LT_POINTER) {
    casts[0] = to->kind == LT_POINTER ? "addrspacecast" : "ptrtoint";
  } else if (to->kind == LT_POINTER) {
    casts[0] = "inttoptr";
  }
}

static const char *write_cast(const NewValue *result, const char *cast, const char *value,
                              const char *value_type) {
  return arena_format(result->arena, "%s = %s %s %s to %s", result->name, cast, value_type, value,
                      result->type);
}

// What a call says before its callee, other than the result.
typedef struct {
  Str convention;
  Str parameters; // with their parentheses, if the call spells out the function's type
} CallHead;

static CallHead read_call_head(Str text) {
  CallHead head = {0};
  Lexer lexer = {text.data, 0, (uint32_t)text.size};
  uint32_t depth = 0;
  Span parentheses = {0};
  Token token;
  for (llvm_lex(&lexer, &token); token.kind != LEX_END; llvm_lex(&lexer, &token)) {
    if (token.word_class == WORD_CONVENTION)
      head.convention = str_slice(text, token.span);
    if (token.kind == '(' && depth == 0)
      parentheses.start = token.span.start;
    depth += (token.kind == '(') - (token.kind == ')');
    parentheses.end = token.kind == ')' ? token.span.end : 0;
  }
  // Those of `addrspace(1)` follow their word at once.
  if (parentheses.end && parentheses.start > 0 && text.data[parentheses.start - 1] == ' ')
    head.parameters = str_slice(text, parentheses);
  return head;
}

static void print_argument_types(const Language *language, const Op *call, Buffer *out) {
  const char *separator = "";
  buffer_add_char(out, '(');
  EACH (ref, call->refs, call->ref_count) {
    if (!(ref->flags & REF_CALL_ARGUMENT))
      continue;
    buffer_add_string(out, separator);
    term_print(language, ref->type, out);
    separator = ", ";
  }
  buffer_add_char(out, ')');
}

static const char *write_declaration(Analysis *analysis, const Op *call, const char *name,
                                     Arena *arena) {
  const Language *language = analysis_language(analysis);
  const Def *result = op_def_of_kind(call, NAME_VALUE);
  if (result && term_is(result->type, LT_TOKEN))
    return NULL; // only an intrinsic can make one
  Buffer before_callee = {0};
  op_text(call, (Span){call->name.start, op_ref_with(call, REF_CALLEE)->span.start},
          &before_callee);
  CallHead head = read_call_head(buffer_str(&before_callee));
  Buffer text = {0};
  buffer_add_string(&text, "declare ");
  if (head.convention.size)
    buffer_format(&text, "%.*s ", STR_ARG(head.convention));
  if (result)
    term_print(language, result->type, &text);
  buffer_format(&text, "%s %s", result ? "" : "void", name);
  if (head.parameters.size)
    buffer_add(&text, head.parameters);
  else
    print_argument_types(language, call, &text);
  buffer_free(&before_callee);
  return keep(arena, &text);
}

static bool write_block(const Op *branch, const Ref *edge, const char *name, Arena *arena,
                        NewBlock *block) {
  *block = (NewBlock){arena_format(arena, "%s:", name + 1), "unreachable", NULL};
  // An edge for unwinding needs a pad.
  bool is_plain = branch->code == LL_BR || branch->code == LL_SWITCH || branch->code == LL_CALLBR ||
                  branch->code == LL_INDIRECTBR;
  return is_plain || (branch->code == LL_INVOKE && edge == op_ref_with(branch, REF_EDGE));
}

// `uselistorder` and `uselistorder_bb` are the only directives that start so.
static bool lists_uses(const Op *op) {
  return op->code == LL_DIRECTIVE && op_byte(op, op->span.start) == 'u';
}

const Rewriter LLVM_REWRITER = {
    .guarded = (const char *const[]){"udiv", "sdiv", "urem", "srem", "alloca", NULL},
    .undefined = "poison",
    .write_phi = write_phi,
    .signature_type = signature_type,
    .find_casts = find_casts,
    .write_cast = write_cast,
    .write_declaration = write_declaration,
    .write_block = write_block,
    .lists_uses = lists_uses,
};
