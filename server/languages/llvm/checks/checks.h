// The families of rules that need more than a statement's own text. Each has a file here, and
// checks.c says which apply to an operation.
#pragma once

#include "languages/llvm/intrinsics.h"
#include "languages/llvm/rules.h"
#include "verify/checker.h"

static inline bool llvm_is_trusted(const Op *op) {
  return op && !(op->flags & (OP_BROKEN | OP_UNKNOWN));
}

// NULL if its header is broken or missing.
static inline const Op *llvm_function_of(const Op *op) {
  const Op *parent = op_parent(op);
  return llvm_is_trusted(parent) && parent->code == LL_FUNCTION ? parent : NULL;
}

// The operation that defines what `ref` names, or NULL if it cannot be relied on.
static inline const Op *llvm_definer(const Ref *ref) {
  const Def *def = ref ? ref_target(ref) : NULL;
  return def && llvm_is_trusted(def->op) ? def->op : NULL;
}

// A snapshot may lack what the module has.
static inline bool llvm_is_in_log(const Op *op) {
  return op_model(op)->root->flags & REGION_IN_LOG;
}

// The resolved type of its result, or NULL if it has none or that is not known.
static inline const Term *llvm_result_type(Checker *checker, const Op *op) {
  bool has_result = op->def_count && op->defs->kind == NAME_VALUE;
  return has_result ? check_resolve(checker, op->defs->type) : NULL;
}

// The first operation with the same key (ll_define_key), if that is another one. The module that
// follows a log defines everything again.
static inline const Op *llvm_earlier_with_key(const Op *op) {
  const Def *key = &op->defs[op->def_count - 1];
  if (key->kind != NAME_LITERAL || !key->binding || llvm_is_in_log(op))
    return NULL;
  return key->binding->defs == key ? NULL : key->binding->defs->op;
}

// nodes.c

// A metadata node, as a check sees it.
typedef struct {
  const Term *term; // an LT_NODE, or NULL if it is not known
  const Op *op;     // whose text holds it
  bool is_own;      // that is the operation that is being checked, whose references are bound
} Node;

// What an operation's reference names.
Node llvm_node_at(const Ref *ref);
Node llvm_node_named(Checker *checker, Name name);
// Unknown unless the item of `holder` is a node.
Node llvm_node_of(Checker *checker, Node holder, Item item);
Node llvm_node_in(Checker *checker, Node holder, Field field);
// Whether the item is surely something other than a node of one of `kinds`.
bool llvm_item_misfits(Checker *checker, Node holder, Item item, uint64_t kinds);
// For messages: `a !DIFile`, `a string`.
const char *llvm_item_description(Checker *checker, Node holder, Item item);
// What a key of check_is_known_valid starts from, for a rule that looks up metadata.
uint64_t llvm_lookup_key(const Op *op, uint64_t rule);
// The place of a field's value, or of a tuple's item, in the operation that is being checked; or
// its name, if the node is not the one that it defines.
Span llvm_item_span(Node node, Item item);
// The tuple of named metadata, such as `llvm.dbg.cu`. Sets `is_missing` if the module has none.
Node llvm_named_metadata(Checker *checker, const Op *op, const char *name, bool *is_missing);

// debug_nodes.c

typedef struct {
  const char *message; // NULL if there is none
  Item item;           // at fault, or with just the label of a field that is missing
  Node node;           // that has the item
} NodeFault;

// The first rule of debug information that the node breaks, or a node that is written inside it.
NodeFault llvm_debug_fault(Checker *checker, Node node);
// The `!DISubprogram` that a local scope is in. Sets `name` if it has one.
Node llvm_subprogram_of(Checker *checker, Node holder, Item scope, Name *name);
// The message if the expression describes a part of the variable that is none, or else NULL.
const char *llvm_fragment_fault(Checker *checker, Node variable, const Term *expression);
bool llvm_is_entry_value(const Term *expression);

// debug_places.c

void llvm_check_location(Checker *checker, const Op *op, Node location, Span span);
void llvm_check_debug_record(Checker *checker, const Op *op);
// For a call of `llvm.dbg.value` and the like.
void llvm_check_debug_call(Checker *checker, const Op *op, const Term *arguments);
void llvm_check_call_location(Checker *checker, const Op *op, const Op *callee);
// The `!dbg` of a function or global variable.
void llvm_check_debug_owner(Checker *checker, const Op *op, Node node, Span span);

// attachments.c, aliasing.c and module_metadata.c

void llvm_check_attachment(Checker *checker, const Op *op, Role role, Node node, Span span);
// These return what is wrong, or NULL.
const char *llvm_tbaa_fault(Checker *checker, const Op *op, Node tag);
const char *llvm_scope_list_fault(Checker *checker, const Op *op, Node list);
void llvm_check_metadata_definition(Checker *checker, const Op *op);

// calls.c, function_attributes.c, intrinsic_calls.c

void llvm_check_call(Checker *checker, const Op *op);
// The reference of a call's argument, or NULL.
const Ref *llvm_argument_ref(const Op *op, uint32_t index);
// For a function or a call. Returns those that it may have.
AttributeSet llvm_check_function_attributes(Checker *checker, const Op *op);
void llvm_check_intrinsic_call(Checker *checker, const Op *op, AttributeSet attributes);
void llvm_check_intrinsic_declaration(Checker *checker, const Op *op);

// globals.c and exceptions.c

void llvm_check_global(Checker *checker, const Op *op);
void llvm_check_type_definition(Checker *checker, const Op *op);
void llvm_check_exceptional(Checker *checker, const Op *op);
void llvm_check_pad_operand(Checker *checker, const Op *op, const Ref *ref);
