// The rules for debug information where code refers to it: locations, records and `!dbg` on
// globals.

#include "languages/llvm/checks/checks.h"

enum { DEEPEST_INLINING = 1024 };

static bool warn_unless(Checker *checker, Node node, Expected expected, Span span) {
  const Expectation *expectation = &LLVM_EXPECTATIONS[expected];
  if (!node.term || expectation->kinds >> node_kind(node.term) & 1)
    return node.term != NULL;
  check_report(checker, DIAG_DEBUG_INFO, span, "expected %s, found %s", expectation->description,
               llvm_item_description(checker, node, (Item){.kind = ITEM_NODE, .node = node.term}));
  return false;
}

// That of the function which the code is in now, after any inlining. 0 if it is not known.
static Name host_subprogram(Checker *checker, Node location, Node *subprogram) {
  for (int i = 0; node_is(location.term, NODE_LOCATION) && i < DEEPEST_INLINING; i++) {
    if (!node_has(location.term, FIELD_inlinedAt)) {
      Name name;
      Item scope = node_field(location.term, FIELD_scope);
      *subprogram = llvm_subprogram_of(checker, location, scope, &name);
      return name;
    }
    location = llvm_node_in(checker, location, FIELD_inlinedAt);
  }
  return 0;
}

void llvm_check_location(Checker *checker, const Op *op, Node location, Span span) {
  const Op *function = llvm_function_of(op);
  if (!warn_unless(checker, location, EXPECT_LOCATION, span) || !function)
    return;
  Name own = llvm_traits(function).link;
  // The facts of a location hold no line, so those of one scope are equal.
  uint64_t key = llvm_lookup_key(op, own + location.term->hash);
  if (!own || (!location.is_own && check_is_known_valid(checker, key)))
    return;
  Node subprogram = {0};
  Name found = host_subprogram(checker, location, &subprogram);
  if (!found || found == own || !node_is(llvm_node_named(checker, own).term, NODE_SUBPROGRAM)) {
    check_note_valid(checker, key);
    return;
  }
  check_report(checker, DIAG_DEBUG_INFO, span,
               "this location is in another subprogram than the '!dbg' of its function");
  check_relate(checker, subprogram.op, subprogram.op->defs->span, "it is in this one");
}

// A debug record, or the call of an intrinsic that was written for one before LLVM 19.
typedef struct {
  Node operands;
  uint32_t count; // without the location
  Node location;
} Record;

static Span operand_span(const Record *record, uint32_t index) {
  return llvm_item_span(record->operands, node_item(record->operands.term, index));
}

// Unknown if it is not what it should be.
static Node operand(Checker *checker, const Record *record, uint32_t index, Expected expected) {
  Item item = node_item(record->operands.term, index);
  Node node = llvm_node_of(checker, record->operands, item);
  if (!item_is_node(item) && item.kind != ITEM_UNKNOWN)
    check_report(checker, DIAG_DEBUG_INFO, operand_span(record, index), "expected %s as operand %u",
                 LLVM_EXPECTATIONS[expected].description, index + 1);
  return warn_unless(checker, node, expected, operand_span(record, index)) ? node : (Node){0};
}

// An empty tuple stands for a value that is gone.
static void check_value(Checker *checker, const Record *record, uint32_t index) {
  Item item = node_item(record->operands.term, index);
  const Term *node = llvm_node_of(checker, record->operands, item).term;
  if (item.kind == ITEM_STRING ||
      (node && !node_is(node, NODE_ARG_LIST) && !node_is(node, NODE_EXPRESSION) && node_size(node)))
    check_report(checker, DIAG_DEBUG_INFO, operand_span(record, index),
                 "expected a value with its type, or '!{}'");
}

static void check_scope(Checker *checker, const Record *record, Node described, uint32_t index) {
  if (!described.term || !node_is(record->location.term, NODE_LOCATION))
    return;
  Item own_scope = node_field(described.term, FIELD_scope);
  Item scope = node_field(record->location.term, FIELD_scope);
  if (own_scope.kind == ITEM_REFERENCE && own_scope.value == scope.value)
    return;
  Name own, other;
  llvm_subprogram_of(checker, described, own_scope, &own);
  llvm_subprogram_of(checker, record->location, scope, &other);
  if (own && other && own != other)
    check_report(checker, DIAG_DEBUG_INFO, operand_span(record, index),
                 "this is in another subprogram than the location that goes with it");
}

// Only a parameter that is `swiftasync` keeps its register.
static bool may_have_entry_value(const Record *record) {
  Item value = node_item(record->operands.term, 0);
  const Op *function = llvm_function_of(record->operands.op);
  return !function || value.kind == ITEM_UNDEFINED || value.kind == ITEM_POISON ||
         llvm_has_parameter_with(function, ATTR_SWIFTASYNC);
}

static void check_variable(Checker *checker, const Record *record) {
  enum { VALUE, VARIABLE, EXPRESSION, ASSIGN_ID, ADDRESS, ADDRESS_EXPRESSION };
  check_value(checker, record, VALUE);
  Node variable = operand(checker, record, VARIABLE, EXPECT_LOCAL_VARIABLE);
  const Term *expression = operand(checker, record, EXPRESSION, EXPECT_EXPRESSION).term;
  check_scope(checker, record, variable, VARIABLE);
  if (record->count > ADDRESS_EXPRESSION) {
    operand(checker, record, ASSIGN_ID, EXPECT_ASSIGN_ID);
    check_value(checker, record, ADDRESS);
    operand(checker, record, ADDRESS_EXPRESSION, EXPECT_EXPRESSION);
  }
  if (!variable.term || !expression || !node_size(expression))
    return;
  // The members of a union without a name are artificial variables that share its storage.
  bool is_artificial = node_number(variable.term, FIELD_flags, 0) & DIFlagArtificial;
  const char *fault = is_artificial ? NULL : llvm_fragment_fault(checker, variable, expression);
  if (llvm_is_entry_value(expression) && !may_have_entry_value(record))
    fault = "only a 'swiftasync' parameter can have an entry value";
  if (fault)
    check_report(checker, DIAG_DEBUG_INFO, operand_span(record, VARIABLE), "%s", fault);
}

static void check_record(Checker *checker, const Record *record) {
  if (record->count == 1)
    check_scope(checker, record, operand(checker, record, 0, EXPECT_LABEL), 0);
  else
    check_variable(checker, record);
  NodeFault fault = llvm_debug_fault(checker, record->operands);
  if (fault.message)
    check_report(checker, DIAG_DEBUG_INFO, llvm_item_span(fault.node, fault.item), "%s",
                 fault.message);
}

void llvm_check_debug_record(Checker *checker, const Op *op) {
  const Term *operands = llvm_subject(op);
  if (!operands)
    return;
  Record record = {{operands, op, true}, node_size(operands) - 1, {0}};
  record.location = llvm_node_of(checker, record.operands, node_item(operands, record.count));
  llvm_check_location(checker, op, record.location, operand_span(&record, record.count));
  check_record(checker, &record);
}

// Returns whether it has a `!dbg`.
static bool find_location(const Op *op, Node *location) {
  EACH (ref, op->refs, op->ref_count) {
    if (ref->role == ROLE_LOCATION) {
      *location = llvm_node_at(ref);
      return true;
    }
  }
  const Term *fact;
  for (uint32_t cursor = 0; (fact = llvm_next_fact(op, LT_ATTACHMENT, &cursor));) {
    if (fact->numbers[0] == ROLE_LOCATION) {
      *location = (Node){fact->children[0], op, true};
      return true;
    }
  }
  return false;
}

void llvm_check_debug_call(Checker *checker, const Op *op, const Term *arguments) {
  Record record = {{arguments, op, true}, node_size(arguments), {0}};
  if (!find_location(op, &record.location))
    check_report(checker, DIAG_DEBUG_INFO, op->name, "this call needs a '!dbg' location");
  check_record(checker, &record);
}

void llvm_check_call_location(Checker *checker, const Op *op, const Op *callee) {
  Traits traits = llvm_traits(callee);
  const Op *function = llvm_function_of(op);
  if (!traits.link || callee->code != LL_FUNCTION || !(traits.flags & LLVM_DEFINED) ||
      traits.linkage == LINKAGE_REPLACEABLE || !function || !llvm_traits(function).link)
    return;
  if (!find_location(op, &(Node){0}))
    check_report(checker, DIAG_DEBUG_INFO, op->name,
                 "this call needs a '!dbg' location: it can be inlined, and both functions have "
                 "debug information");
}

static void check_function(Checker *checker, const Op *op, Node node, Span span) {
  if (!warn_unless(checker, node, EXPECT_SUBPROGRAM, span))
    return;
  bool is_definition = llvm_has_fact(op, LLVM_DEFINED);
  if (node_is_distinct(node.term) != is_definition) {
    check_report(checker, DIAG_DEBUG_INFO, span, "the subprogram of a %s 'distinct'",
                 is_definition ? "definition is" : "declaration is not");
    return;
  }
  const Op *other = llvm_earlier_with_key(op);
  if (!other)
    return;
  check_report(checker, DIAG_DEBUG_INFO, span,
               "each function needs a subprogram of its own, and another one has this");
  check_relate(checker, other, other->defs->span, "this function has it");
}

void llvm_check_debug_owner(Checker *checker, const Op *op, Node node, Span span) {
  if (op->code == LL_FUNCTION)
    check_function(checker, op, node, span);
  else
    warn_unless(checker, node, EXPECT_GLOBAL, span);
}
