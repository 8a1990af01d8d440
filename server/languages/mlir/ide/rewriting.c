// How quick fixes write MLIR: see ir/rewriter.h. New operations are of the dialect that their
// surroundings use, where that is `llvm`.

#include "languages/mlir/ide/rewriting.h"

#include "analysis/aliases.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/mlir/mlir.h"
#include "languages/mlir/parse/operation.h"
#include "languages/mlir/registry/registry.h"
#include "text/lists.h"

static bool is_of_dialect(const Op *op, const char *name) {
  const OpInfo *info = op ? op->info : NULL;
  return info && str_is(info->dialect->name, name);
}

static bool is_in_function_of(const Op *op, const char *dialect) {
  const Region *body = region_enclosing(op_region(op), REGION_FUNCTION);
  return body && is_of_dialect(body->parent, dialect);
}

static const char *write_undefined(const NewValue *value) {
  const char *operation = is_in_function_of(value->user, "llvm")    ? "llvm.mlir.poison"
                          : is_in_function_of(value->user, "spirv") ? "spirv.Undef"
                                                                    : "ub.poison";
  return arena_format(value->arena, "%s = %s : %s", value->name, operation, value->type);
}

static Edit insertion(uint32_t offset, const char *text) {
  return (Edit){{offset, offset}, text};
}

// Reads the list in parentheses after a name. One that is not written is empty, and has no span.
static bool read_list_after(const Text *text, const Op *op, Span name, WrittenList *list) {
  if (!list_read(text, op_place(op, name).end, op_place(op, op->span).end, list))
    return true;
  if (list->items.count == 1 && span_size(list->items.items[0]) == 0)
    list->items.count = 0;
  return list->closed;
}

// Writes a whole list in place of an empty one.
static Edit new_list(const Op *op, Span name, const WrittenList *empty, const char *text) {
  uint32_t start = op_place(op, name).end;
  return (Edit){{start, empty->closed ? empty->span.end : start}, text};
}

static bool add_block_argument(const NewValue *argument, const Op *label, Edits *out) {
  const Def *block = op_def_of_kind(label, NAME_BLOCK);
  WrittenList list = {0};
  bool is_read = block && read_list_after(argument->text, label, block->span, &list);
  const char *item = arena_format(argument->arena, "%s: %s", argument->name, argument->type);
  if (is_read && list.items.count == 0)
    vec_push(out, new_list(label, block->span, &list, arena_format(argument->arena, "(%s)", item)));
  else if (is_read)
    vec_push(out,
             insertion(vec_last(&list.items).end, arena_format(argument->arena, ", %s", item)));
  vec_free(&list.items);
  return is_read;
}

static bool pass_argument(const NewValue *passed, const Op *branch, const Ref *edge, Edits *out) {
  Arena *arena = passed->arena;
  WrittenList list = {0};
  bool is_read = branch->code == MLIR_FORM_CUSTOM && !(edge->flags & REF_OPAQUE_EDGE) &&
                 read_list_after(passed->text, branch, edge->span, &list);
  list_part_types(passed->text, &list);
  if (is_read && list.items.count == 0) {
    vec_push(out, new_list(branch, edge->span, &list,
                           arena_format(arena, "(%s : %s)", passed->name, passed->type)));
  } else if (is_read && list.first_type > 0) {
    vec_push(out, insertion(list.items.items[list.first_type - 1].end,
                            arena_format(arena, ", %s", passed->name)));
    vec_push(out, insertion(vec_last(&list.items).end, arena_format(arena, ", %s", passed->type)));
  } else {
    is_read = false;
  }
  vec_free(&list.items);
  return is_read;
}

typedef enum { OF_OTHER, OF_INTEGERS, OF_INDICES, OF_FLOATS, OF_POINTERS } Numbers;
typedef enum { TO_ANY_WIDTH, TO_WIDER, TO_NARROWER } Width;

static const struct {
  Numbers from, to;
  Width width;
  const char *arith[MOST_CASTS], *llvm[MOST_CASTS];
} CASTS[] = {
    {OF_INTEGERS,
     OF_INTEGERS,
     TO_WIDER,
     {"arith.extsi", "arith.extui"},
     {"llvm.sext", "llvm.zext"}},
    {OF_INTEGERS, OF_INTEGERS, TO_NARROWER, {"arith.trunci"}, {"llvm.trunc"}},
    {OF_FLOATS, OF_FLOATS, TO_WIDER, {"arith.extf"}, {"llvm.fpext"}},
    {OF_FLOATS, OF_FLOATS, TO_NARROWER, {"arith.truncf"}, {"llvm.fptrunc"}},
    {OF_INTEGERS,
     OF_FLOATS,
     TO_ANY_WIDTH,
     {"arith.sitofp", "arith.uitofp"},
     {"llvm.sitofp", "llvm.uitofp"}},
    {OF_FLOATS,
     OF_INTEGERS,
     TO_ANY_WIDTH,
     {"arith.fptosi", "arith.fptoui"},
     {"llvm.fptosi", "llvm.fptoui"}},
    {OF_INTEGERS, OF_INDICES, TO_ANY_WIDTH, {"arith.index_cast"}, {0}},
    {OF_INDICES, OF_INTEGERS, TO_ANY_WIDTH, {"arith.index_cast"}, {0}},
    {OF_INTEGERS, OF_POINTERS, TO_ANY_WIDTH, {0}, {"llvm.inttoptr"}},
    {OF_POINTERS, OF_INTEGERS, TO_ANY_WIDTH, {0}, {"llvm.ptrtoint"}},
    {OF_POINTERS, OF_POINTERS, TO_ANY_WIDTH, {0}, {"llvm.addrspacecast"}},
};

static Numbers numbers_of(const Term *element) {
  if (mlir_is_signless(element, 0))
    return OF_INTEGERS;
  if (mlir_is_dialect_type(element, "llvm.ptr"))
    return OF_POINTERS;
  return term_is(element, MLIR_INDEX)   ? OF_INDICES
         : term_is(element, MLIR_FLOAT) ? OF_FLOATS
                                        : OF_OTHER;
}

// `dynamic_fits` lets a size that is not known stand for any.
static bool shapes_agree(const Term *a, const Term *b, bool dynamic_fits) {
  if (!mlir_is_shaped(a) || !mlir_is_shaped(b))
    return mlir_is_shaped(a) == mlir_is_shaped(b);
  if (mlir_rank(a) < 0 || mlir_rank(b) < 0)
    return dynamic_fits && mlir_rank(a) != mlir_rank(b);
  if (a->kind != b->kind || a->number_count != b->number_count)
    return false;
  for (uint32_t i = 0; i < a->number_count; i++) {
    bool is_dynamic = a->numbers[i] == MLIR_DYNAMIC || b->numbers[i] == MLIR_DYNAMIC;
    if (a->numbers[i] != b->numbers[i] && !(dynamic_fits && is_dynamic))
      return false;
  }
  return true;
}

// Whether a memref can take another's layout takes more than the shapes to tell.
static bool is_plain_memref(const Term *type) {
  return mlir_is_memref(type) && term_is(term_child(type, 1), MLIR_ABSENT) &&
         term_is(term_child(type, 2), MLIR_ABSENT);
}

static const Term *signature_type(Analysis *analysis, const Op *op, const Ref *operand) {
  const OpInfo *info = op->info;
  const Ref *callee = op_ref_with(op, REF_CALLEE);
  const Def *function = callee ? ref_target(callee) : NULL;
  if (info && info->traits & TRAIT_RETURN && op_parent(op))
    function = op_def_of_kind(op_parent(op), NAME_SYMBOL);
  const Term *type = function ? analysis_resolve(analysis, function->op, function->type) : NULL;
  return term_child(callee ? mlir_inputs(type) : mlir_outputs(type),
                    (uint32_t)(operand - op->refs));
}

static bool is_scalar(const Term *type) {
  return term_is(type, MLIR_INTEGER) || term_is(type, MLIR_INDEX) || term_is(type, MLIR_FLOAT);
}

// An operation's own verifier, which is in C++, seldom takes another kind or rank of type.
static bool may_retype(const Op *user, const Term *from, const Term *to) {
  bool only_passes_on = !user->info || user->flags & OP_TERMINATOR || op_ref_with(user, REF_CALLEE);
  if (only_passes_on || !from || (is_scalar(from) && is_scalar(to)))
    return true;
  return from->kind == to->kind && mlir_rank(from) == mlir_rank(to);
}

// The region of a terminator, or of a mask, is only for what it applies to.
static bool has_room_for_cast(const Op *user) {
  const Op *parent = op_parent(user);
  return !parent || !(parent->flags & OP_TERMINATOR || is_of_dialect(parent, "vector"));
}

static void find_casts(const Op *user, const Term *from, const Term *to, const char **casts) {
  if (!has_room_for_cast(user))
    return;
  const Term *from_element = mlir_element_or_self(from);
  const Term *to_element = mlir_element_or_self(to);
  if (term_equal(from_element, to_element) && shapes_agree(from, to, true)) {
    if (mlir_is_tensor(from) && mlir_is_tensor(to))
      casts[0] = "tensor.cast";
    else if (is_plain_memref(from) && is_plain_memref(to))
      casts[0] = "memref.cast";
    return;
  }
  if (!shapes_agree(from, to, false) || mlir_is_memref(from) || is_in_function_of(user, "spirv"))
    return;
  int growth = mlir_bit_width(to_element) - mlir_bit_width(from_element);
  Width width = growth > 0 ? TO_WIDER : growth < 0 ? TO_NARROWER : TO_ANY_WIDTH;
  EACH (row, CASTS, COUNT_OF(CASTS))
    if (row->from == numbers_of(from_element) && row->to == numbers_of(to_element) &&
        (row->width == TO_ANY_WIDTH || row->width == width))
      memcpy(casts, is_of_dialect(user, "llvm") ? row->llvm : row->arith, sizeof row->arith);
}

static const char *write_cast(const NewValue *result, const char *cast, const char *value,
                              const char *value_type) {
  return arena_format(result->arena, "%s = %s %s : %s to %s", result->name, cast, value, value_type,
                      result->type);
}

static const char *write_declaration(Analysis *analysis, const Op *call, const char *name,
                                     Arena *arena) {
  const Language *language = analysis_language(analysis);
  bool is_llvm = is_of_dialect(call, "llvm");
  if (!mlir_is_exact(call) || !(is_llvm || is_of_dialect(call, "func")) ||
      mlir_has_attribute(call, "var_callee_type"))
    return NULL;
  Buffer text = {0};
  buffer_format(&text, "%s %s(", is_llvm ? "llvm.func" : "func.func private", name);
  MlirOperands operands = mlir_operands(call);
  EACH (operand, operands.items, operands.count) {
    buffer_add_string(&text, operand == operands.items ? "" : ", ");
    term_print(language, operand->type, &text);
  }
  MlirTypes results = mlir_results(call);
  bool are_listed = results.count > 1 || (results.count && term_is(*results.items, MLIR_FUNCTION));
  buffer_add_string(&text, are_listed ? ") -> (" : results.count ? ") -> " : ")");
  EACH (result, results.items, results.count) {
    buffer_add_string(&text, result == results.items ? "" : ", ");
    term_print(language, *result, &text);
  }
  buffer_add_string(&text, are_listed ? ")" : "");
  const char *declaration = arena_string(arena, buffer_str(&text));
  buffer_free(&text);
  return declaration;
}

// The arguments are named after the block, so that they clash with nothing else.
static bool write_block(const Op *branch, const Ref *edge, const char *name, Arena *arena,
                        NewBlock *block) {
  Buffer label = {0};
  buffer_add_string(&label, name);
  uint32_t count = 0;
  for (const Ref *ref = edge + 1; ref < branch->refs + branch->ref_count; ref++) {
    if (ref->flags & REF_EDGE)
      break;
    if (!(ref->flags & REF_ARGUMENT))
      continue;
    buffer_format(&label, "%s%%%s_arg%u: ", count ? ", " : "(", name + 1, count);
    term_print(&MLIR_LANGUAGE, ref->type, &label);
    count++;
  }
  block->label = arena_format(arena, "%s%s:", label.data, count ? ")" : "");
  buffer_free(&label);
  block->terminator = is_in_function_of(branch, "llvm")    ? "llvm.unreachable"
                      : is_in_function_of(branch, "spirv") ? "spirv.Unreachable"
                                                           : "ub.unreachable";
  // The second edge of a call is for unwinding, and needs a pad.
  const OpInfo *info = branch->info;
  bool unwinds = info && info->traits & TRAIT_CALL && edge != op_ref_with(branch, REF_EDGE);
  return info && !unwinds && !(edge->flags & REF_OPAQUE_EDGE);
}

const Rewriter MLIR_REWRITER = {
    .guarded = (const char *const[]){"divs", "divu", "rems", "remu", "sdiv", "udiv", "srem", "urem",
                                     "SDiv", "UDiv", "Mod", "SRem", "alloc", NULL},
    .write_undefined = write_undefined,
    .add_block_argument = add_block_argument,
    .pass_argument = pass_argument,
    .yield = mlir_yield,
    .signature_type = signature_type,
    .may_retype = may_retype,
    .find_casts = find_casts,
    .write_cast = write_cast,
    .write_declaration = write_declaration,
    .write_block = write_block,
};
