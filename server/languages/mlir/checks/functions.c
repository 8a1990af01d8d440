// Functions, returns, calls, and other uses of symbols.
#include "analysis/names.h"
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

static const Term *signature_of(OpCheck *subject, const Op *function) {
  return mlir_is_exact(function) ? resolved(subject, mlir_attribute(function, "function_type"))
                                 : NULL;
}

static void relate_to(OpCheck *subject, const Op *op, const char *note) {
  const Def *symbol = op_def_of_kind(op, NAME_SYMBOL);
  check_relate(subject->checker, op, symbol ? symbol->span : op->name, note);
}

static void check_attribute_list(OpCheck *subject, const char *name, const Term *types,
                                 const char *what) {
  const Term *list = attribute_of_kind(subject, name, MLIR_ARRAY);
  if (!list || !types)
    return;
  if (list->child_count != types->child_count)
    report(subject, DIAG_ATTRIBUTE, attribute_span(subject, str_of(name)),
           "`%s` must have %u element%s, one for each %s, but has %u", name,
           COUNTED(types->child_count), what, list->child_count);
  EACH (dictionary, list->children, list->child_count) {
    if (!term_is(*dictionary, MLIR_DICTIONARY))
      continue;
    EACH (entry, (*dictionary)->children, (*dictionary)->child_count)
      if (*entry && str_find((*entry)->text, STR(".")) == STR_NOT_FOUND)
        report(subject, DIAG_ATTRIBUTE, attribute_span(subject, (*entry)->text),
               "an attribute of a function's %s needs a dialect prefix, as in `dialect.%.*s`", what,
               STR_ARG((*entry)->text));
  }
}

void check_function(OpCheck *subject) {
  const Op *op = subject->op;
  const Term *signature = signature_of(subject, op);
  const Term *inputs = mlir_inputs(signature);
  check_attribute_list(subject, "arg_attrs", inputs, "argument");
  check_attribute_list(subject, "res_attrs", mlir_outputs(signature), "result");
  // These two have further arguments, or wrap their types.
  if (inputs && !op_is(op, "gpu.func") && !op_is(op, "wasmssa.func"))
    expect_arguments(subject, 0, types_of_list(inputs));
}

void check_return(OpCheck *subject) {
  const Op *function = op_parent(subject->op);
  const OpInfo *info = function ? function->info : NULL;
  if (!info || !(info->traits & TRAIT_FUNCTION) || info->dialect != subject->info->dialect)
    return;
  const Term *outputs = mlir_outputs(signature_of(subject, function));
  if (outputs && expect_operands(subject, DIAG_RETURN_MISMATCH, mlir_operands(subject->op),
                                 types_of_list(outputs), "the function returns"))
    relate_to(subject, function, "the function");
}

// The target of a symbol attribute, if it is an operation of that kind; another is an error.
static const Op *target_of_kind(OpCheck *subject, const char *attribute, const char *kind) {
  Span span;
  const Op *target = symbol_target(subject, attribute, &span);
  if (!target || op_is(target, kind))
    return target;
  if (report(subject, DIAG_WRONG_KIND, span, "%s must name a %s, but names a %s",
             check_text(subject->checker, subject->op, span), kind,
             ((const OpInfo *)target->info)->name.data))
    relate_to(subject, target, "defined here");
  return NULL;
}

static bool check_call_results(OpCheck *subject, const Term *outputs) {
  Types results = types_of_results(subject, subject->op);
  if (results.count != outputs->child_count)
    return report(subject, DIAG_CALL_SIGNATURE, subject->op->name,
                  "the callee returns %u value%s, but the call has %u",
                  COUNTED(outputs->child_count), results.count);
  for (uint32_t i = 0; i < results.count; i++)
    if (term_differs(results.items[i], outputs->children[i]))
      return report(subject, DIAG_CALL_SIGNATURE, mlir_result_span(subject->op, i),
                    "the callee returns %s here, but the call gives %s",
                    show(subject, outputs->children[i]), show(subject, results.items[i]));
  return false;
}

static void check_call_of(OpCheck *subject, const Op *callee) {
  const Term *signature = callee ? signature_of(subject, callee) : NULL;
  const Term *inputs = mlir_inputs(signature);
  const Term *outputs = mlir_outputs(signature);
  if (!signature || !inputs || !outputs)
    return;
  MlirOperands arguments = mlir_operand_group(subject->op, 0);
  bool variadic = signature->number_count && signature->numbers[0];
  if (variadic && arguments.count > inputs->child_count)
    arguments.count = inputs->child_count;
  if (expect_operands(subject, DIAG_CALL_SIGNATURE, arguments, types_of_list(inputs),
                      "the callee takes") ||
      check_call_results(subject, outputs))
    relate_to(subject, callee, "the callee");
}

// A call goes to the `func` of its own dialect.
static void check_call(OpCheck *subject) {
  Buffer kind = {0};
  buffer_format(&kind, "%s.func", subject->info->dialect->name.data);
  check_call_of(subject, target_of_kind(subject, "callee", kind.data));
  buffer_free(&kind);
}

static void check_func_call(OpCheck *subject) {
  check_call_of(subject, target_of_kind(subject, "callee", "func.func"));
}

static void check_llvm_call(OpCheck *subject) {
  Span span;
  if (!op_is(symbol_target(subject, "callee", &span), "llvm.mlir.ifunc"))
    check_call(subject);
}

static void check_declaration(OpCheck *subject) {
  const Op *op = subject->op;
  const Def *symbol = op_def_of_kind(op, NAME_SYMBOL);
  const Op *next = op_next_significant(op);
  bool lacks_brace = next && next->flags & OP_HIDDEN;
  if (symbol && !(symbol->flags & (DEF_PRIVATE | DEF_NESTED)) && !lacks_brace &&
      (!op->region_count || region_is_empty(op->regions)))
    report(subject, DIAG_OPERATION_RULE, symbol->span,
           "a function with no body cannot be public; make it `private`");
}

static void check_result_against(OpCheck *subject, const Op *target, const char *attribute) {
  const Term *wanted = target ? resolved(subject, mlir_attribute(target, attribute)) : NULL;
  const Term *type = result_type(subject, 0);
  if (mlir_is_type(wanted) && term_differs(type, wanted) &&
      report(subject, DIAG_TYPE_MISMATCH, mlir_result_span(subject->op, 0),
             "the result has type %s, but the symbol has type %s", show(subject, type),
             show(subject, wanted)))
    relate_to(subject, target, "defined here");
}

static void check_function_constant(OpCheck *subject) {
  check_result_against(subject, target_of_kind(subject, "value", "func.func"), "function_type");
}

static void check_get_global(OpCheck *subject) {
  check_result_against(subject, target_of_kind(subject, "name", "memref.global"), "type");
}

static void check_global_load(OpCheck *subject) {
  check_result_against(subject, target_of_kind(subject, "global", "ml_program.global"), "type");
}

static void check_address_of(OpCheck *subject) {
  Span span;
  const Op *target = symbol_target(subject, "global_name", &span);
  if (!op_is(target, "llvm.func") && !op_is(target, "llvm.mlir.alias") &&
      !op_is(target, "llvm.mlir.ifunc"))
    target_of_kind(subject, "global_name", "llvm.mlir.global");
}

// What a binary holds cannot be seen, so only the kernel of a gpu.module must be there.
static void check_kernel_exists(OpCheck *subject) {
  const Term *path = mlir_attribute(subject->op, "kernel");
  const Ref *kernel = mlir_symbol_reference(subject->op, path);
  if (!kernel || path->child_count != 1)
    return;
  const Ref *container = kernel - 1;
  const Def *target = ref_target(container);
  const Ref *needed = target && op_is(target->op, "gpu.module") ? kernel : container;
  if (!needed->binding && !ref_meaning(subject->op, needed).excused)
    report(subject, DIAG_UNDEFINED_SYMBOL, needed->span, "use of undefined symbol '%s'",
           check_text(subject->checker, subject->op, needed->span));
}

// Kernels are looked up only in a module that is marked as their container.
static void check_launch(OpCheck *subject) {
  const Op *module = subject->op;
  while (module && !op_is(module, "builtin.module"))
    module = op_parent(module);
  if (!module || !mlir_is_exact(module))
    return;
  if (!mlir_has_attribute(module, "gpu.container_module")) {
    REJECT(subject, "the module around gpu.launch_func needs the attribute `gpu.container_module`");
    return;
  }
  if (op_parent(subject->op) == module || op_parent(op_parent(subject->op)) != module)
    return;
  check_kernel_exists(subject);
  Span span;
  const Op *kernel = symbol_target(subject, "kernel", &span);
  const Term *inputs =
      op_is(kernel, "gpu.func") ? mlir_inputs(signature_of(subject, kernel)) : NULL;
  if (inputs &&
      expect_operands(subject, DIAG_CALL_SIGNATURE, operands_named(subject, "kernelOperands"),
                      types_of_list(inputs), "the kernel takes"))
    relate_to(subject, kernel, "the kernel");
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
