// Functions, returns, calls, and other uses of symbols.
#include "analysis/names.h"
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

static const Term *signature_of(OpCheck *check, const Op *function) {
  return mlir_is_exact(function) ? resolved(check, mlir_attribute(function, "function_type"))
                                 : NULL;
}

static void relate_to(OpCheck *check, const Op *op, const char *note) {
  const Def *symbol = op_def_of_kind(op, NAME_SYMBOL);
  check_relate(check->checker, op, symbol ? symbol->span : op->name, note);
}

static void check_attribute_list(OpCheck *check, const char *name, const Term *types,
                                 const char *what) {
  const Term *list = attribute_of_kind(check, name, MLIR_ARRAY);
  if (!list || !types)
    return;
  if (list->child_count != types->child_count)
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, str_of(name)),
                    "`%s` must have %u element%s, one for each %s, but has %u", name,
                    COUNTED(types->child_count), what, list->child_count);
  EACH (dictionary, list->children, list->child_count) {
    if (!term_is(*dictionary, MLIR_DICTIONARY))
      continue;
    EACH (entry, (*dictionary)->children, (*dictionary)->child_count)
      if (*entry && str_find((*entry)->text, STR(".")) == STR_NOT_FOUND)
        op_check_report(
            check, DIAG_ATTRIBUTE, attribute_span(check, (*entry)->text),
            "an attribute of a function's %s needs a dialect prefix, as in `dialect.%.*s`", what,
            STR_ARG((*entry)->text));
  }
}

void check_function(OpCheck *check) {
  const Op *op = check->op;
  const Term *signature = signature_of(check, op);
  const Term *inputs = mlir_inputs(signature);
  check_attribute_list(check, "arg_attrs", inputs, "argument");
  check_attribute_list(check, "res_attrs", mlir_outputs(signature), "result");
  // These two have further arguments, or wrap their types.
  if (inputs && !op_is(op, "gpu.func") && !op_is(op, "wasmssa.func"))
    expect_arguments(check, 0, types_of_list(inputs));
}

void check_return(OpCheck *check) {
  const Op *function = op_parent(check->op);
  const OpInfo *info = function ? function->info : NULL;
  if (!info || !(info->traits & TRAIT_FUNCTION) || info->dialect != check->info->dialect)
    return;
  const Term *outputs = mlir_outputs(signature_of(check, function));
  if (outputs && expect_operands(check, DIAG_RETURN_MISMATCH, mlir_operands(check->op),
                                 types_of_list(outputs), "the function returns"))
    relate_to(check, function, "the function");
}

// The target of a symbol attribute, if it is an operation of that kind; another is an error.
static const Op *target_of_kind(OpCheck *check, const char *attribute, const char *kind) {
  Span span;
  const Op *target = symbol_target(check, attribute, &span);
  if (!target || op_is(target, kind))
    return target;
  if (op_check_report(check, DIAG_WRONG_KIND, span, "%s must name a %s, but names a %s",
                      check_text(check->checker, check->op, span), kind,
                      ((const OpInfo *)target->info)->name.data))
    relate_to(check, target, "defined here");
  return NULL;
}

static bool check_call_results(OpCheck *check, const Term *outputs) {
  Types results = types_of_results(check, check->op);
  if (results.count != outputs->child_count)
    return op_check_report(check, DIAG_CALL_SIGNATURE, check->op->name,
                           "the callee returns %u value%s, but the call has %u",
                           COUNTED(outputs->child_count), results.count);
  for (uint32_t i = 0; i < results.count; i++)
    if (term_differs(results.items[i], outputs->children[i]))
      return op_check_report(check, DIAG_CALL_SIGNATURE, mlir_result_span(check->op, i),
                             "the callee returns %s here, but the call gives %s",
                             op_check_show(check, outputs->children[i]),
                             op_check_show(check, results.items[i]));
  return false;
}

static void check_call_of(OpCheck *check, const Op *callee) {
  const Term *signature = callee ? signature_of(check, callee) : NULL;
  const Term *inputs = mlir_inputs(signature);
  const Term *outputs = mlir_outputs(signature);
  if (!signature || !inputs || !outputs)
    return;
  MlirOperands arguments = mlir_operand_group(check->op, 0);
  bool variadic = signature->number_count && signature->numbers[0];
  if (variadic && arguments.count > inputs->child_count)
    arguments.count = inputs->child_count;
  if (expect_operands(check, DIAG_CALL_SIGNATURE, arguments, types_of_list(inputs),
                      "the callee takes") ||
      check_call_results(check, outputs))
    relate_to(check, callee, "the callee");
}

// A call goes to the `func` of its own dialect.
static void check_call(OpCheck *check) {
  Buffer kind = {0};
  buffer_format(&kind, "%s.func", check->info->dialect->name.data);
  check_call_of(check, target_of_kind(check, "callee", kind.data));
  buffer_free(&kind);
}

static void check_func_call(OpCheck *check) {
  check_call_of(check, target_of_kind(check, "callee", "func.func"));
}

static void check_llvm_call(OpCheck *check) {
  Span span;
  if (!op_is(symbol_target(check, "callee", &span), "llvm.mlir.ifunc"))
    check_call(check);
}

static void check_declaration(OpCheck *check) {
  const Op *op = check->op;
  const Def *symbol = op_def_of_kind(op, NAME_SYMBOL);
  const Op *next = op_next_significant(op);
  bool lacks_brace = next && next->flags & OP_HIDDEN;
  if (symbol && !(symbol->flags & (DEF_PRIVATE | DEF_NESTED)) && !lacks_brace &&
      (!op->region_count || region_is_empty(op->regions)))
    op_check_report(check, DIAG_OPERATION_RULE, symbol->span,
                    "a function with no body cannot be public; make it `private`");
}

static void check_result_against(OpCheck *check, const Op *target, const char *attribute) {
  const Term *wanted = target ? resolved(check, mlir_attribute(target, attribute)) : NULL;
  const Term *type = result_type(check, 0);
  if (mlir_is_type(wanted) && term_differs(type, wanted) &&
      op_check_report(check, DIAG_TYPE_MISMATCH, mlir_result_span(check->op, 0),
                      "the result has type %s, but the symbol has type %s",
                      op_check_show(check, type), op_check_show(check, wanted)))
    relate_to(check, target, "defined here");
}

static void check_function_constant(OpCheck *check) {
  check_result_against(check, target_of_kind(check, "value", "func.func"), "function_type");
}

static void check_get_global(OpCheck *check) {
  check_result_against(check, target_of_kind(check, "name", "memref.global"), "type");
}

static void check_global_load(OpCheck *check) {
  check_result_against(check, target_of_kind(check, "global", "ml_program.global"), "type");
}

static void check_address_of(OpCheck *check) {
  Span span;
  const Op *target = symbol_target(check, "global_name", &span);
  if (!op_is(target, "llvm.func") && !op_is(target, "llvm.mlir.alias") &&
      !op_is(target, "llvm.mlir.ifunc"))
    target_of_kind(check, "global_name", "llvm.mlir.global");
}

// What a binary holds cannot be seen, so only the kernel of a gpu.module must be there.
static void check_kernel_exists(OpCheck *check) {
  const Term *path = mlir_attribute(check->op, "kernel");
  const Ref *kernel = mlir_symbol_reference(check->op, path);
  if (!kernel || path->child_count != 1)
    return;
  const Ref *container = kernel - 1;
  const Def *target = ref_target(container);
  const Ref *needed = target && op_is(target->op, "gpu.module") ? kernel : container;
  if (!needed->binding && !ref_meaning(check->op, needed).excused)
    op_check_report(check, DIAG_UNDEFINED_SYMBOL, needed->span, "use of undefined symbol '%s'",
                    check_text(check->checker, check->op, needed->span));
}

// Kernels are looked up only in a module that is marked as their container.
static void check_launch(OpCheck *check) {
  const Op *module = check->op;
  while (module && !op_is(module, "builtin.module"))
    module = op_parent(module);
  if (!module || !mlir_is_exact(module))
    return;
  if (!mlir_has_attribute(module, "gpu.container_module")) {
    REJECT(check, "the module around gpu.launch_func needs the attribute `gpu.container_module`");
    return;
  }
  if (op_parent(check->op) == module || op_parent(op_parent(check->op)) != module)
    return;
  check_kernel_exists(check);
  Span span;
  const Op *kernel = symbol_target(check, "kernel", &span);
  const Term *inputs = op_is(kernel, "gpu.func") ? mlir_inputs(signature_of(check, kernel)) : NULL;
  if (inputs && expect_operands(check, DIAG_CALL_SIGNATURE, operands_named(check, "kernelOperands"),
                                types_of_list(inputs), "the kernel takes"))
    relate_to(check, kernel, "the kernel");
}

const OpRule CALL_RULES[] = {
    {"func.func", check_declaration},
    {"func.call", check_func_call},
    {"async.call emitc.call spirv.FunctionCall", check_call},
    {"llvm.call", check_llvm_call},
    {"func.constant", check_function_constant},
    {"memref.get_global", check_get_global},
    {"ml_program.global_load ml_program.global_load_const", check_global_load},
    {"llvm.mlir.addressof", check_address_of},
    {"gpu.launch_func", check_launch},
    {0},
};
