// Reads the operands of calls: the callee, the arguments and the operand bundles.

#include "languages/llvm/parser.h"

typedef struct {
  const Term *signature; // NULL unless the call spells it out
  const Term *result;
  Span callee;
  Span constraints; // of inline assembly
  bool is_intrinsic;
  bool is_marker; // it neither reads nor writes what it is given
} Call;

static void read_assembly(Parser *p, Call *call) {
  ll_advance(p);
  while (ll_accept_one_of(p, "sideeffect alignstack inteldialect unwind")) {
  }
  ll_expect_string(p);
  ll_expect(p, ',');
  ll_expect_string(p);
  call->constraints = p->previous;
  p->traits.flags |= LLVM_ASSEMBLY;
}

static void read_named_callee(Parser *p, Call *call) {
  Str name = ll_text(p, p->token.span);
  Ref *callee = ll_reference(p, NAME_SYMBOL, SPACE_GLOBAL, NULL);
  callee->flags = REF_CALLEE;
  callee->role = ROLE_INDIRECT;
  call->is_intrinsic = llvm_is_intrinsic(name);
  if (!call->is_intrinsic)
    return;
  callee->flags |= REF_OPTIONAL; // LLVM declares it itself
  p->op->info = intrinsic_named(ll_content(p, str_from(name, 1)));
  p->traits.flags |= LLVM_INTRINSIC;
  call->is_marker = str_starts_with(name, "@llvm.lifetime.") || str_starts_with(name, "@llvm.dbg.");
}

static void read_callee(Parser *p, Call *call) {
  call->callee = p->token.span;
  if (p->token.kind == LEX_GLOBAL) {
    read_named_callee(p, call);
  } else if (ll_at_word(p, "asm")) {
    read_assembly(p, call);
  } else {
    // Older files call an intrinsic through a cast, which LLVM folds away.
    p->global_role = ROLE_INDIRECT;
    // The address space of functions is the data layout's, so the pointer's type is not known.
    if (ll_value(p, NULL, 0).kind == ITEM_LOCAL)
      ll_require(p, RULE_ORDINARY, (Typed){call->result, call->callee}, NULL);
    p->global_role = ROLE_NONE;
  }
}

static void check_argument(Parser *p, const Call *call, Parameters *list, Typed argument,
                           const Attributes *attributes) {
  if (!call->is_intrinsic && term_is(argument.type, LT_METADATA))
    ll_report(p, DIAG_OPERATION_RULE, argument.span, "only an intrinsic can take metadata");
  if (!call->is_intrinsic && term_is(argument.type, LT_TOKEN))
    ll_require(p, RULE_ORDINARY, argument, NULL);
  if (!call->is_intrinsic)
    ll_forbid_attribute(p, attributes, ATTR_IMMARG, "is only for intrinsics");
  if (!call->is_intrinsic && !span_size(call->constraints))
    ll_forbid_attribute(p, attributes, ATTR_ELEMENTTYPE,
                        "is only for intrinsics and inline assembly");
  list->is_variadic = call->signature && list->count + 1 >= call->signature->child_count;
  // A statepoint passes these arguments on to the function that it calls.
  if (list->is_variadic && !call->is_intrinsic)
    ll_forbid_attribute(p, attributes, ATTR_SRET, "cannot stand on a variadic argument");
  ll_check_parameter(p, list, attributes, argument.type);
}

// Leaves its type on the stack of types, and what it is on that of items.
static void read_argument(Parser *p, const Call *call, Parameters *list) {
  Typed argument = ll_type_for(p, RULE_VALUE);
  ll_require(p, RULE_SAME, argument, term_child(call->signature, list->count + 1));
  vec_push(&p->types, argument.type);
  Attributes attributes = ll_no_attributes(p);
  ll_attributes(p, ON_PARAMETER, &attributes);
  check_argument(p, call, list, argument, &attributes);
  Item item = ll_value(p, argument.type, REF_CALL_ARGUMENT | (call->is_marker ? REF_MARKER : 0));
  item.label = (attributes_have(attributes.set, ATTR_ELEMENTTYPE) ? ARGUMENT_ELEMENTTYPE : 0) |
               (attributes_have(attributes.set, ATTR_IMMARG) ? ARGUMENT_IMMARG : 0) |
               (attributes.on_typed_pointer ? ARGUMENT_TYPED_POINTER : 0);
  vec_push(&p->items, item);
  if (!attributes_have(attributes.set, ATTR_SWIFTERROR))
    return;
  if (item.kind == ITEM_LOCAL)
    build_refs(p->builder, &(uint32_t){0})[item.detail].role = ROLE_SWIFTERROR;
  else
    ll_forbid_attribute(p, &attributes, ATTR_SWIFTERROR, "needs an 'alloca' or a parameter");
}

static void read_arguments(Parser *p, const Call *call) {
  uint32_t start = p->token.span.start;
  Parameters list = {.result = call->result,
                     .needs_alignments = call->is_intrinsic || p->traits.flags & LLVM_MUST_TAIL};
  ll_expect(p, '(');
  if (p->token.kind != ')') {
    do {
      if (p->traits.flags & LLVM_MUST_TAIL && ll_accept(p, LEX_ELLIPSIS))
        break;
      read_argument(p, call, &list);
    } while (ll_accept(p, ','));
  }
  ll_close_list(p, ')');
  uint32_t wanted = call->signature ? call->signature->child_count - 1 : list.count;
  if (list.count < wanted || (list.count > wanted && !llvm_size(call->signature)))
    ll_report(p, DIAG_CALL_SIGNATURE, ll_since(p, start),
              ll_format(p, "the type of this call has %u parameter%s, but it passes %u", wanted,
                        wanted == 1 ? "" : "s", list.count));
}

static void read_function_attributes(Parser *p) {
  Attributes attributes = ll_no_attributes(p);
  ll_function_attributes(p, &attributes);
  ll_forbid_attribute(p, &attributes, ATTR_ALIGN, "of a call stands before the type of its result");
  if (!attributes_are_empty(attributes.set))
    vec_push(&p->facts, ll_attribute_fact(p, PLACE_FUNCTION, &attributes));
}

// Returns the number of labels that the constraints of inline assembly ask for, or -1.
static int read_call(Parser *p, Call *call) {
  Span convention_span = p->token.span;
  unsigned convention = ll_calling_convention(p);
  if (llvm_convention_rules(convention) & CONVENTION_IS_ENTRY)
    ll_report(p, DIAG_OPERATION_RULE, convention_span,
              "a function with this convention is an entry point, and cannot be called");
  Attributes result_attributes = ll_no_attributes(p);
  ll_attributes(p, ON_RESULT, &result_attributes);
  ll_address_space(p);
  const Term *type = ll_type(p).type;
  call->signature = term_is(type, LT_FUNCTION) ? type : NULL;
  call->result = call->signature ? type->children[0] : type;
  ll_check_value_attributes(p, &result_attributes, call->result);
  read_callee(p, call);

  uint32_t types = p->types.count;
  uint32_t items = p->items.count;
  vec_push(&p->types, call->result);
  read_arguments(p, call);
  if (p->traits.flags) {
    p->subject = call->signature ? call->signature : ll_pop_function(p, types, false);
    p->traits.convention = (uint16_t)convention;
  }
  int labels =
      span_size(call->constraints) ? ll_check_constraints(p, call->constraints, items) : -1;
  if (call->is_intrinsic)
    vec_push(&p->facts, ll_pop_node(p, items, NODE_TUPLE).node);
  p->types.count = types;
  p->items.count = items;
  read_function_attributes(p);
  if (p->token.kind == '[')
    ll_bundles(p, call->callee, call->result);
  return labels;
}

const Term *ll_read_call(Parser *p) {
  Call call = {0};
  if (read_call(p, &call) > 0)
    ll_report(p, DIAG_OPERATION_RULE, call.constraints, "only 'callbr' has labels, as in '!i'");
  return call.result;
}

const Term *ll_read_invoke(Parser *p) {
  const Term *result = ll_read_call(p);
  ll_expect_word(p, "to");
  ll_edge(p);
  ll_expect_word(p, "unwind");
  ll_edge(p);
  return result;
}

const Term *ll_read_call_branch(Parser *p) {
  Call call = {0};
  int labels = read_call(p, &call);
  // Before LLVM 15 the labels were arguments.
  bool is_old =
      str_find(ll_text(p, ll_since(p, call.callee.start)), STR("blockaddress")) != STR_NOT_FOUND;
  ll_expect_word(p, "to");
  ll_edge(p);
  uint32_t targets = ll_edge_list(p);
  if (!span_size(call.constraints) && !call.is_intrinsic)
    ll_report(p, DIAG_OPERATION_RULE, call.callee, "'callbr' calls inline assembly");
  else if (labels >= 0 && (uint32_t)labels != targets && !(is_old && !labels))
    ll_report(p, DIAG_OPERATION_RULE, call.constraints,
              ll_format(p, "expected one '!i' for each of the %u indirect labels", targets));
  return call.result;
}
