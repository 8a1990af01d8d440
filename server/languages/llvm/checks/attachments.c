// Where each kind of attachment may stand, and the shape of its node.

#include "languages/llvm/checks/checks.h"

// A long list may be shared by many instructions.
enum { MOST_LISTED = 1 << 12 };

typedef struct {
  Checker *checker;
  const Op *op;
  Node node;
  uint32_t size;
} Attachment;

static Item item_at(const Attachment *attachment, uint32_t index) {
  return node_item(attachment->node.term, index);
}

static bool is_call(const Op *op) {
  return op->code == LL_CALL || op->code == LL_INVOKE || op->code == LL_CALLBR;
}

static bool is_access(const Op *op) {
  return op->code == LL_LOAD || op->code == LL_STORE || op->code == LL_ATOMICRMW ||
         op->code == LL_CMPXCHG || op->code == LL_CALL;
}

// The bounds are signed, and a range may wrap around. `width` is 0 if any will do.
static const char *ranges_fault(const Attachment *attachment, uint32_t width, bool may_be_full) {
  if (!attachment->size || attachment->size % 2)
    return "expected pairs of a lower and an upper bound";
  Item last_low = {0};
  Item last_high = {0};
  for (uint32_t at = 0; at < attachment->size && at < MOST_LISTED; at += 2) {
    Item low = item_at(attachment, at);
    Item high = item_at(attachment, at + 1);
    if (!item_is_integer(low) || !item_is_integer(high))
      return "the bounds of a range are integers";
    if (low.detail && high.detail && (low.detail != high.detail || (width && low.detail != width)))
      return check_format(attachment->checker, "the bounds of these ranges have type 'i%u'",
                          width ? width : low.detail);
    if (low.kind != ITEM_INTEGER || high.kind != ITEM_INTEGER)
      return NULL;
    if (low.value == high.value && !(may_be_full && low.value == -1))
      return "the bounds of a range differ";
    bool last_wraps = last_high.value < last_low.value;
    if (at && (low.value <= last_low.value || last_wraps || low.value <= last_high.value))
      return "ranges are in rising order, and neither overlap nor touch";
    if (at && high.value < low.value && high.value >= item_at(attachment, 0).value)
      return "the last range wraps around into the first";
    last_low = low;
    last_high = high;
  }
  return NULL;
}

static const char *range_fault(const Attachment *attachment) {
  const Op *op = attachment->op;
  if (op->code != LL_LOAD && op->code != LL_CALL && op->code != LL_INVOKE)
    return "'!range' is for a load or a call";
  const Term *type = llvm_scalar(llvm_result_type(attachment->checker, op));
  if (type && type->kind != LT_INTEGER)
    return "'!range' is for integers";
  return ranges_fault(attachment, type ? (uint32_t)llvm_size(type) : 0, false);
}

static const char *pointer_fault(const Attachment *attachment, Role role) {
  const Op *op = attachment->op;
  const Term *type = llvm_result_type(attachment->checker, op);
  if (op->code != LL_LOAD && !(op->code == LL_INTTOPTR && role == ROLE_DEREFERENCEABLE))
    return "this attachment is for a load; a call has attributes instead";
  if (type && type->kind != LT_POINTER)
    return check_format(attachment->checker, "this attachment is for a pointer, not for '%s'",
                        check_show(attachment->checker, type));
  if (role == ROLE_NONNULL)
    return attachment->size ? "expected an empty node, '!{}'" : NULL;
  Item bytes = item_at(attachment, 0);
  if (attachment->size != 1 || !item_is_integer(bytes) || (bytes.detail && bytes.detail != 64))
    return "expected a node with one 'i64'";
  uint64_t value = item_unsigned(bytes);
  if (role == ROLE_ALIGN && (!value || value & (value - 1) || value > (uint64_t)1 << 32))
    return "an alignment is a power of two up to 2^32";
  return NULL;
}

static const char *accuracy_fault(const Attachment *attachment) {
  const Term *type = llvm_result_type(attachment->checker, attachment->op);
  Item accuracy = item_at(attachment, 0);
  if (!attachment->op->def_count || !llvm_rule_holds(RULE_FAST_MATH, type, NULL))
    return "'!fpmath' is for a floating-point result";
  if (attachment->size != 1 || accuracy.kind != ITEM_FLOAT || accuracy.detail != LT_FLOAT ||
      accuracy.value <= 0)
    return "expected a node with one positive 'float'";
  return NULL;
}

// 0 if it can have none.
static uint32_t weight_count(const Op *op) {
  uint32_t edges = 0;
  EACH (ref, op->refs, op->ref_count)
    edges += !!(ref->flags & REF_EDGE);
  if (op->code == LL_CALL || op->code == LL_SELECT)
    return op->code == LL_CALL ? 1 : 2;
  return op->code == LL_BR || op->code == LL_SWITCH || op->code == LL_INDIRECTBR || is_call(op)
             ? edges
             : 0;
}

static const char *weights_fault(const Attachment *attachment) {
  uint32_t first = item_at(attachment, 1).kind == ITEM_STRING ? 2 : 1;
  uint32_t found = attachment->size - first;
  uint32_t wanted = weight_count(attachment->op);
  if (!wanted)
    return "only a branch, a call or a 'select' has weights";
  if (found != wanted && !(attachment->op->code == LL_INVOKE && found == 1))
    return check_format(attachment->checker, "expected %u weight%s, found %u", wanted,
                        wanted == 1 ? "" : "s", found);
  for (uint32_t at = first; at < attachment->size; at++)
    if (!item_is_integer(item_at(attachment, at)))
      return "weights are integers";
  return NULL;
}

static const char *profile_fault(const Attachment *attachment) {
  Item kind = item_at(attachment, 0);
  if (kind.kind != ITEM_STRING || attachment->size < 2)
    return "expected the kind of profile as a string, and then its data";
  if (item_is_string(kind, "unknown"))
    return NULL;
  if (attachment->op->code == LL_FUNCTION) {
    if (!llvm_has_fact(attachment->op, LLVM_DEFINED))
      return "a declaration has no '!prof'";
    bool is_count = item_is_string(kind, "function_entry_count") ||
                    item_is_string(kind, "synthetic_function_entry_count");
    return is_count && item_at(attachment, 1).kind >= ITEM_GLOBAL
               ? NULL
               : "expected !\"function_entry_count\" and a number";
  }
  if (item_is_string(kind, "branch_weights"))
    return weights_fault(attachment);
  if (!item_is_string(kind, "VP"))
    return "expected a node that starts with !\"branch_weights\" or !\"VP\"";
  return attachment->size % 2 && item_is_integer(item_at(attachment, 1))
             ? NULL
             : "expected a kind, a total, and then pairs of a value and a count";
}

static bool is_access_group(const Term *node) {
  return node_is_distinct(node) && !node_size(node);
}

static const char *access_group_fault(const Attachment *attachment) {
  for (uint32_t at = 0; at < attachment->size && at < MOST_LISTED; at++) {
    Item item = item_at(attachment, at);
    const Term *group = llvm_node_of(attachment->checker, attachment->node, item).term;
    if (group ? !is_access_group(group) : !item_is_node(item))
      return "expected an access group, which is 'distinct !{}', or a list of them";
  }
  return NULL;
}

static const char *annotation_fault(const Attachment *attachment) {
  static const char RULE[] = "expected one or more strings, or tuples of strings";
  for (uint32_t at = 0; at < attachment->size && at < MOST_LISTED; at++) {
    Item item = item_at(attachment, at);
    if (item.kind != ITEM_STRING && !item_is_node(item))
      return RULE;
  }
  return attachment->size ? NULL : RULE;
}

static bool is_call_stack(const Term *node) {
  for (uint32_t at = 0; at < node_size(node) && at < MOST_LISTED; at++)
    if (!item_is_integer(node_item(node, at)))
      return false;
  return node_size(node) > 0;
}

static const char *allocation_profile_fault(const Attachment *attachment) {
  static const char RULE[] = "expected one or more nodes, each with a call stack and a string";
  for (uint32_t at = 0; at < attachment->size && at < MOST_LISTED; at++) {
    Node block = llvm_node_of(attachment->checker, attachment->node, item_at(attachment, at));
    if (!block.term)
      continue;
    Item first = node_item(block.term, 0);
    const Term *stack = llvm_node_of(attachment->checker, block, first).term;
    if (!item_is_node(first) || node_item(block.term, 1).kind != ITEM_STRING ||
        (stack && !is_call_stack(stack)))
      return RULE;
  }
  return attachment->size ? NULL : RULE;
}

static const char *instruction_fault(const Attachment *attachment, Role role) {
  const Op *op = attachment->op;
  switch (role) {
  case ROLE_TBAA:
    if (!is_access(op) && op->code != LL_VA_ARG)
      return "'!tbaa' is for an instruction that accesses memory";
    return llvm_tbaa_fault(attachment->checker, op, attachment->node);
  case ROLE_SCOPES:
    return llvm_scope_list_fault(attachment->checker, op, attachment->node);
  case ROLE_RANGE:
    return range_fault(attachment);
  case ROLE_ADDRESS_SPACES:
    return is_access(op) ? ranges_fault(attachment, 32, false)
                         : "this attachment is for an instruction that accesses memory";
  case ROLE_NONNULL:
  case ROLE_DEREFERENCEABLE:
  case ROLE_ALIGN:
    return pointer_fault(attachment, role);
  case ROLE_FPMATH:
    return accuracy_fault(attachment);
  case ROLE_PROFILE:
    return profile_fault(attachment);
  case ROLE_ACCESS_GROUP:
    return access_group_fault(attachment);
  case ROLE_ANNOTATION:
    return annotation_fault(attachment);
  case ROLE_INVARIANT_GROUP:
    return op->code == LL_LOAD || op->code == LL_STORE ? NULL : "this is for a load or a store";
  case ROLE_CALL_STACK:
    return is_call(op) && is_call_stack(attachment->node.term)
               ? NULL
               : "'!callsite' is for a call, and has one or more integers";
  case ROLE_MEMPROF:
    return is_call(op) ? allocation_profile_fault(attachment) : "'!memprof' is for a call";
  default:
    return NULL;
  }
}

static const char *global_fault(const Attachment *attachment, Role role) {
  Item first = item_at(attachment, 0);
  bool is_function = attachment->op->code == LL_FUNCTION;
  switch (role) {
  case ROLE_PROFILE:
    return is_function ? profile_fault(attachment) : NULL;
  case ROLE_ABSOLUTE_SYMBOL:
    return ranges_fault(attachment, 0, true);
  case ROLE_ASSOCIATED:
    if (first.kind == ITEM_GLOBAL && (Name)first.value == attachment->op->defs->name)
      return "a global cannot be associated with itself";
    return attachment->size == 1 && first.kind >= ITEM_GLOBAL && !item_is_integer(first)
               ? NULL
               : "expected a node with one pointer";
  case ROLE_KCFI_TYPE:
    return !is_function || (attachment->size == 1 && item_is_integer(first) && first.detail == 32)
               ? NULL
               : "expected a node with one 'i32'";
  default:
    return NULL;
  }
}

// Where a loop starts and ends.
static void check_loop(Checker *checker, const Op *op, Node loop, Span span) {
  for (uint32_t at = 1; at < node_size(loop.term) && at < MOST_LISTED; at++) {
    Node location = llvm_node_of(checker, loop, node_item(loop.term, at));
    if (node_is(location.term, NODE_LOCATION))
      llvm_check_location(checker, op, location, span);
  }
}

static void check_assign_id(Checker *checker, const Op *op, Node node, Span span) {
  if (!node_is(node.term, NODE_ASSIGN_ID))
    check_report(checker, DIAG_DEBUG_INFO, span, "expected a !DIAssignID");
  else if (op->code != LL_ALLOCA && op->code != LL_STORE && !llvm_has_fact(op, LLVM_INTRINSIC))
    check_report(checker, DIAG_DEBUG_INFO, span, "only an 'alloca' or a write has a !DIAssignID");
}

void llvm_check_attachment(Checker *checker, const Op *op, Role role, Node node, Span span) {
  bool is_global = op->code == LL_FUNCTION || op->code == LL_GLOBAL;
  if (!node.term)
    return;
  NodeFault inner = node.is_own ? llvm_debug_fault(checker, node) : (NodeFault){0};
  if (inner.message) {
    check_report(checker, DIAG_DEBUG_INFO, span, "%s", inner.message);
  } else if (role == ROLE_LOCATION) {
    (is_global ? llvm_check_debug_owner : llvm_check_location)(checker, op, node, span);
  } else if (role == ROLE_LOOP && !is_global) {
    check_loop(checker, op, node, span);
  } else if (role == ROLE_ASSIGN_ID && !is_global) {
    check_assign_id(checker, op, node, span);
  } else {
    Attachment attachment = {checker, op, node, node_size(node.term)};
    const char *fault = (is_global ? global_fault : instruction_fault)(&attachment, role);
    if (fault)
      check_report(checker, DIAG_METADATA, span, "%s", fault);
    if (fault && !node.is_own)
      check_relate(checker, node.op, node.op->defs->span, "the node is defined here");
  }
}
