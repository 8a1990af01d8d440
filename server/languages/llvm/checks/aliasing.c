// The shapes of the metadata for alias analysis: `!tbaa`, `!alias.scope` and `!noalias`.

#include "languages/llvm/checks/checks.h"

// Types may form a cycle, and a long list may be shared by many instructions.
enum { LONGEST_PATH = 256, MOST_LISTED = 1 << 12 };

static bool is_no_node(Item item) {
  return !item_is_node(item) && item.kind != ITEM_UNKNOWN;
}

// `!{!"name", !parent}` or `!{!"name", !parent, i64 0}`, up to a root. True if it is not known.
static bool may_be_scalar(Checker *checker, Node type) {
  for (int i = 0; type.term && i < LONGEST_PATH; i++) {
    const Term *term = type.term;
    if (i && node_size(term) < 2)
      return true;
    Item offset = node_item(term, 2);
    if (node_size(term) < 2 || node_size(term) > 3 || node_item(term, 0).kind != ITEM_STRING ||
        is_no_node(node_item(term, 1)) ||
        (node_size(term) == 3 && (offset.kind != ITEM_INTEGER || offset.value)))
      return false;
    type = llvm_node_of(checker, type, node_item(term, 1));
  }
  return !type.term;
}

// The two forms of a struct type: a name, then pairs of type and offset; or a parent, a size and a
// name, then a type, an offset and a size for each member.
typedef struct {
  uint32_t first, step;
} Members;

static const char *struct_fault(const Term *type, Members members, uint32_t width) {
  if (node_size(type) % members.step != members.first % members.step)
    return "a type in it has too many or too few operands for its members";
  if (members.step == 2 && node_item(type, 0).kind != ITEM_STRING)
    return "a type in it does not start with its name";
  if (members.step == 3 && !item_is_integer(node_item(type, 1)))
    return "the size of a type in it is no constant";
  uint64_t previous = 0;
  for (uint32_t at = members.first; at < node_size(type) && at < MOST_LISTED; at += members.step) {
    Item offset = node_item(type, at + 1);
    if (is_no_node(node_item(type, at)) || !item_is_integer(offset) ||
        (members.step == 3 && !item_is_integer(node_item(type, at + 2))))
      return "a member of a type in it is not a type with a constant offset";
    if (offset.detail != width)
      return "its offset has another type than those of the members";
    if (item_unsigned(offset) < previous)
      return "the offsets of a type in it do not rise";
    previous = item_unsigned(offset);
  }
  return NULL;
}

// The member that holds `offset`, which then counts from there. ITEM_NONE if none does.
static Item member_at(const Term *type, Members members, uint64_t *offset) {
  if (node_size(type) <= members.first + 1)
    return node_item(type, members.step == 2 ? 1 : 0);
  if (node_size(type) > MOST_LISTED)
    return (Item){.kind = ITEM_UNKNOWN};
  uint32_t at = members.first;
  if (item_unsigned(node_item(type, at + 1)) > *offset)
    return (Item){0};
  while (at + members.step < node_size(type) &&
         item_unsigned(node_item(type, at + members.step + 1)) <= *offset)
    at += members.step;
  *offset -= item_unsigned(node_item(type, at + 1));
  return node_item(type, at);
}

static const char *path_fault(Checker *checker, Node type, Node access, Item start, bool is_sized) {
  Members members = is_sized ? (Members){3, 3} : (Members){1, 2};
  uint64_t offset = item_unsigned(start);
  bool reaches_access = false;
  for (int i = 0; type.term && node_size(type.term) >= 2; i++) {
    if (i == LONGEST_PATH)
      return "its types form a cycle";
    bool is_pair = node_size(type.term) == 2;
    if (is_pair && !may_be_scalar(checker, type))
      return "a type in it is neither a struct nor a scalar";
    const char *fault = is_pair ? NULL : struct_fault(type.term, members, start.detail);
    if (fault)
      return fault;
    // Equal nodes are one and the same to LLVM.
    bool is_access = term_equal(type.term, access.term);
    if (offset && (is_access || is_pair))
      return "its offset is not that of a member";
    reaches_access |= is_access;
    if (reaches_access && (is_sized || !offset))
      return NULL;
    Item member = member_at(type.term, members, &offset);
    if (member.kind == ITEM_NONE)
      return "its offset lies before the first member";
    type = llvm_node_of(checker, type, member);
  }
  return type.term ? "its offset does not lead from the base type to the accessed type" : NULL;
}

static const char *tag_fault(Checker *checker, Node tag) {
  uint32_t size = node_size(tag.term);
  if (!size)
    return "it is empty";
  // LLVM rewrites the old form, which is just a type.
  if (size < 3 || !item_is_node(node_item(tag.term, 0))) {
    bool is_type =
        size == 3 ? node_item(tag.term, 0).kind == ITEM_STRING : may_be_scalar(checker, tag);
    return is_type ? NULL : "expected a base type, an accessed type and an offset";
  }
  Node access = llvm_node_of(checker, tag, node_item(tag.term, 1));
  if (is_no_node(node_item(tag.term, 1)) || !item_is_integer(node_item(tag.term, 2)))
    return "expected a base type, an accessed type and an offset";
  if (!access.term)
    return NULL;
  bool is_sized = node_size(access.term) >= 3 && item_is_node(node_item(access.term, 0));
  uint32_t plain_size = is_sized ? 4 : 3;
  if (size < plain_size || size > plain_size + 1 ||
      !item_is_integer(node_item(tag.term, plain_size - 1)))
    return is_sized ? "expected two types, an offset, a size and perhaps a flag"
                    : "expected two types, an offset and perhaps a flag";
  Item constant = node_item(tag.term, plain_size);
  if (size > plain_size && (constant.kind != ITEM_INTEGER || item_unsigned(constant) > 1))
    return "its last operand says whether the memory is constant, and is 0 or 1";
  if (!is_sized && !may_be_scalar(checker, access))
    return "its accessed type is no scalar: a name and a parent, up to a root";
  Node base = llvm_node_of(checker, tag, node_item(tag.term, 0));
  return path_fault(checker, base, access, node_item(tag.term, 2), is_sized);
}

const char *llvm_tbaa_fault(Checker *checker, const Op *op, Node tag) {
  uint64_t key = llvm_lookup_key(op, tag.term->hash + ROLE_TBAA);
  if (!tag.is_own && check_is_known_valid(checker, key))
    return NULL;
  const char *fault = tag_fault(checker, tag);
  if (!fault)
    check_note_valid(checker, key);
  return fault ? check_format(checker, "this is no access tag: %s", fault) : NULL;
}

// A scope or a domain is told apart by a name, or by referring to itself.
static bool has_identity(Checker *checker, Node node) {
  Item first = node_item(node.term, 0);
  if (first.kind != ITEM_REFERENCE)
    return first.kind == ITEM_STRING;
  const Term *named = llvm_node_of(checker, node, first).term;
  return !named || term_equal(named, node.term);
}

static const char *scope_fault(Checker *checker, Node scope) {
  uint32_t size = node_size(scope.term);
  if (size < 2 || size > 3 || !has_identity(checker, scope) ||
      is_no_node(node_item(scope.term, 1)) ||
      (size == 3 && node_item(scope.term, 2).kind != ITEM_STRING))
    return "a scope has itself or a name, then a domain, and perhaps a description";
  Node domain = llvm_node_of(checker, scope, node_item(scope.term, 1));
  size = domain.term ? node_size(domain.term) : 0;
  if (domain.term && (size > 2 || !has_identity(checker, domain) ||
                      (size == 2 && node_item(domain.term, 1).kind != ITEM_STRING)))
    return "the domain of a scope has itself or a name, and perhaps a description";
  return NULL;
}

const char *llvm_scope_list_fault(Checker *checker, const Op *op, Node list) {
  uint64_t key = llvm_lookup_key(op, list.term->hash + ROLE_SCOPES);
  if (!list.is_own && check_is_known_valid(checker, key))
    return NULL;
  for (uint32_t i = 0; i < node_size(list.term) && i < MOST_LISTED; i++) {
    Item item = node_item(list.term, i);
    if (is_no_node(item))
      return "expected a list of scopes, which are nodes";
    Node scope = llvm_node_of(checker, list, item);
    const char *fault = scope.term ? scope_fault(checker, scope) : NULL;
    if (fault)
      return fault;
  }
  check_note_valid(checker, key);
  return NULL;
}
