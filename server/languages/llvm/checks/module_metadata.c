// The rules for definitions of metadata: module flags, and the other lists that have a name.

#include "languages/llvm/checks/checks.h"
#include "languages/llvm/lexer.h"

// How a module flag is merged when modules are linked.
enum { MERGE_ERROR = 1, MERGE_REQUIRE = 3, MERGE_APPEND = 5, MERGE_UNIQUE, MERGE_MAX, MERGE_MIN };
enum { FLAG_BEHAVIOUR, FLAG_NAME, FLAG_VALUE };

// Lists that are searched once for each of their entries are searched only so far.
enum { MOST_SEARCHED = 1 << 12, DEBUG_INFO_VERSION = 3 };

static void report_entry(Checker *checker, const DiagnosticKind *kind, Node list, Item item,
                         Node culprit, const char *message) {
  check_report(checker, kind, llvm_item_span(list, item), "%s", message);
  if (culprit.term && !culprit.is_own)
    check_relate(checker, culprit.op, culprit.op->defs->span, "the node is defined here");
}

// The flag whose name has that hash, before `end` in the list. Sets `is_sure` to whether all flags
// are known.
static Node find_flag(Checker *checker, Node flags, int64_t name, uint32_t end, bool *is_sure) {
  *is_sure = end <= MOST_SEARCHED;
  for (uint32_t i = 0; i < end && *is_sure; i++) {
    Node flag = llvm_node_of(checker, flags, node_item(flags.term, i));
    *is_sure = flag.term != NULL;
    if (flag.term && node_item(flag.term, FLAG_NAME).value == name &&
        node_item(flag.term, FLAG_BEHAVIOUR).value != MERGE_REQUIRE)
      return flag;
  }
  return (Node){0};
}

static const char *requirement_fault(Checker *checker, Node flags, Node flag) {
  Item value = node_item(flag.term, FLAG_VALUE);
  Node pair = llvm_node_of(checker, flag, value);
  if (!pair.term && item_is_node(value))
    return NULL;
  if (!pair.term || node_size(pair.term) != 2 || node_item(pair.term, 0).kind != ITEM_STRING)
    return "a flag with behaviour 3 requires another: its value is a node with a name and a value";
  bool is_sure;
  Node other =
      find_flag(checker, flags, node_item(pair.term, 0).value, node_size(flags.term), &is_sure);
  if (!other.term)
    return is_sure ? "the flag that this one requires is not there" : NULL;
  Item wanted = node_item(pair.term, 1);
  Item found = node_item(other.term, FLAG_VALUE);
  bool differs = wanted.kind != found.kind || wanted.value != found.value;
  return differs && !item_is_node(wanted) ? "the flag that this one requires has another value"
                                          : NULL;
}

static const char *call_graph_fault(Checker *checker, Node edges) {
  for (uint32_t i = 0; edges.term && i < node_size(edges.term); i++) {
    Item item = node_item(edges.term, i);
    const Term *edge = llvm_node_of(checker, edges, item).term;
    if (edge ? node_size(edge) != 3 || !item_is_integer(node_item(edge, 2)) ||
                   node_item(edge, 0).kind == ITEM_STRING || node_item(edge, 1).kind == ITEM_STRING
             : !item_is_node(item))
      return "each entry of this flag has a caller, a callee and a count";
  }
  return NULL;
}

static const char *flag_fault(Checker *checker, Node flags, uint32_t index, Node flag) {
  if (!node_is(flag.term, NODE_TUPLE) || node_size(flag.term) != 3)
    return "a module flag has a behaviour, a name and a value";
  Item behaviour = node_item(flag.term, FLAG_BEHAVIOUR);
  Item name = node_item(flag.term, FLAG_NAME);
  Item value = node_item(flag.term, FLAG_VALUE);
  uint64_t merge = behaviour.kind == ITEM_INTEGER ? item_unsigned(behaviour) : 0;
  if (merge < MERGE_ERROR || merge > MERGE_MIN)
    return "the behaviour of a module flag is an integer from 1 to 8";
  if (name.kind != ITEM_STRING)
    return "the name of a module flag is a string";
  if (merge == MERGE_REQUIRE)
    return requirement_fault(checker, flags, flag);
  if ((merge == MERGE_APPEND || merge == MERGE_UNIQUE) && !item_is_node(value))
    return "a flag with behaviour 5 or 6 is appended to, so its value is a node";
  if (!item_is_integer(value) && (merge >= MERGE_MAX || item_is_string(name, "wchar_size") ||
                                  item_is_string(name, "SemanticInterposition")))
    return "the value of this flag is an integer";
  if (merge == MERGE_MIN && value.value < 0)
    return "the value of a flag with behaviour 8 is not negative";
  if (find_flag(checker, flags, name.value, index, &(bool){0}).term)
    return "another module flag has this name";
  if (item_is_string(name, "CG Profile"))
    return call_graph_fault(checker, llvm_node_of(checker, flag, value));
  return NULL;
}

static bool lacks_debug_version(Checker *checker, const Op *op) {
  bool is_sure;
  Node flags = llvm_named_metadata(checker, op, "llvm.module.flags", &is_sure);
  if (!flags.term)
    return is_sure;
  int64_t name = (int64_t)hash_str(STR("Debug Info Version"));
  Node flag = find_flag(checker, flags, name, node_size(flags.term), &is_sure);
  return flag.term ? node_item(flag.term, FLAG_VALUE).value != DEBUG_INFO_VERSION : is_sure;
}

// LLVM drops broken debug information, but not what other named metadata keeps alive.
static void check_kept_nodes(Checker *checker, Node list) {
  VEC(Node) pending = {0};
  Map seen = {0};
  uint32_t budget = MOST_SEARCHED;
  for (uint32_t i = 0; i < node_size(list.term) && !check_has_error(checker); i++) {
    Item entry = node_item(list.term, i);
    vec_push(&pending, llvm_node_of(checker, list, entry));
    while (pending.count && budget) {
      Node node = vec_pop(&pending);
      budget--;
      if (!node.term || map_insert(&seen, (uintptr_t)node.op ^ node.term->hash)->number++)
        continue;
      const char *fault = llvm_debug_fault(checker, node).message;
      if (fault) {
        report_entry(checker, DIAG_METADATA, list, entry, node,
                     check_format(checker, "this keeps broken debug information: %s", fault));
        break;
      }
      for (uint32_t at = 0; at < node_size(node.term) && pending.count < budget; at++)
        if (item_is_node(node_item(node.term, at)))
          vec_push(&pending, llvm_node_of(checker, node, node_item(node.term, at)));
    }
  }
  vec_free(&pending);
  map_free(&seen);
}

static void check_named(Checker *checker, const Op *op, Node list) {
  Str name = str_of(check_text(checker, op, op->defs->span));
  bool lists_flags = str_is(name, "!llvm.module.flags");
  bool lists_strings = str_is(name, "!llvm.ident") || str_is(name, "!llvm.commandline");
  bool lists_units = str_is(name, "!llvm.dbg.cu");
  if (lists_units && node_size(list.term) && lacks_debug_version(checker, op))
    check_report(
        checker, DIAG_DEBUG_INFO, op->defs->span,
        "debug information needs the module flag !{i32 2, !\"Debug Info Version\", i32 3}");
  if (!lists_units && str_starts_with(name, "!llvm.dbg."))
    check_report(checker, DIAG_DEBUG_INFO, op->defs->span,
                 "of the names that start with 'llvm.dbg.', LLVM knows only 'llvm.dbg.cu'");
  for (uint32_t i = 0; i < node_size(list.term); i++) {
    Item item = node_item(list.term, i);
    Node entry = llvm_node_of(checker, list, item);
    const char *fault = entry.term && lists_flags ? flag_fault(checker, list, i, entry) : NULL;
    if (entry.term && lists_strings &&
        (node_size(entry.term) != 1 || node_item(entry.term, 0).kind != ITEM_STRING))
      fault = "expected a node with one string";
    if (entry.term && lists_units && !node_is(entry.term, NODE_COMPILE_UNIT))
      fault = "expected a !DICompileUnit";
    if (fault)
      report_entry(checker, lists_units ? DIAG_DEBUG_INFO : DIAG_METADATA, list, item, entry,
                   fault);
  }
  if (!str_starts_with(name, "!llvm."))
    check_kept_nodes(checker, list);
}

static void check_unit_is_listed(Checker *checker, const Op *op) {
  bool is_unlisted;
  Node units = llvm_named_metadata(checker, op, "llvm.dbg.cu", &is_unlisted);
  if (units.term && node_size(units.term) <= MOST_SEARCHED) {
    is_unlisted = true;
    for (uint32_t i = 0; i < node_size(units.term); i++)
      is_unlisted &= (Name)node_item(units.term, i).value != op->defs->name;
  }
  if (is_unlisted)
    check_report(checker, DIAG_DEBUG_INFO, op->defs->span, "list this unit in '!llvm.dbg.cu'");
}

static void check_argument_number(Checker *checker, Node variable) {
  const Op *other = llvm_earlier_with_key(variable.op);
  const Term *first = llvm_is_trusted(other) ? llvm_subject(other) : NULL;
  // LLVM takes nodes that are written alike for one.
  if (!first || node_number(first, FIELD_name, 0) == node_number(variable.term, FIELD_name, 0))
    return;
  check_report(checker, DIAG_DEBUG_INFO,
               llvm_item_span(variable, node_field(variable.term, FIELD_arg)),
               "another variable of this scope has this 'arg'");
  check_relate(checker, other, other->defs->span, "this one");
}

void llvm_check_metadata_definition(Checker *checker, const Op *op) {
  Node node = {llvm_subject(op), op, true};
  if (!node.term)
    return;
  if (llvm_has_fact(op, LLVM_NAMED_METADATA)) {
    check_named(checker, op, node);
    return;
  }
  NodeFault fault = llvm_debug_fault(checker, node);
  if (fault.message)
    check_report(checker, DIAG_DEBUG_INFO, llvm_item_span(fault.node, fault.item), "%s",
                 fault.message);
  else if (node_is(node.term, NODE_COMPILE_UNIT))
    check_unit_is_listed(checker, op);
  else if (op->def_count > 1)
    check_argument_number(checker, node);
}
