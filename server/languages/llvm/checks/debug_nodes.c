// The rules of single nodes of debug information. LLVM warns of a breach and drops all of it.

#include "languages/llvm/checks/checks.h"

#include <inttypes.h>

// Scopes and base types may form a cycle, and a long list may be shared by many nodes.
enum { LONGEST_CHAIN = 256, MOST_LISTED = 1 << 14 };

static NodeFault fault_at(Node node, Field field, const char *message) {
  Item item = node_field(node.term, field);
  item.label = (uint8_t)field;
  return (NodeFault){message, item, node};
}

static int64_t tag_of(const Term *node) {
  return node_number(node, FIELD_tag, 0);
}

Node llvm_subprogram_of(Checker *checker, Node holder, Item scope, Name *name) {
  for (int i = 0; i < LONGEST_CHAIN; i++) {
    holder = llvm_node_of(checker, holder, scope);
    if (node_is(holder.term, NODE_SUBPROGRAM)) {
      *name = scope.kind == ITEM_REFERENCE ? holder.op->defs->name : 0;
      return holder;
    }
    if (!node_is(holder.term, NODE_LEXICAL_BLOCK) && !node_is(holder.term, NODE_LEXICAL_BLOCK_FILE))
      break;
    scope = node_field(holder.term, FIELD_scope);
  }
  *name = 0;
  return (Node){0};
}

// How many numbers follow an operation, or -1 if LLVM does not allow it.
static int operand_count(int64_t operation) {
  static const uint16_t PLAIN[] = {
      DW_OP_abs,   DW_OP_and,    DW_OP_deref, DW_OP_div,  DW_OP_dup,
      DW_OP_eq,    DW_OP_ge,     DW_OP_gt,    DW_OP_le,   DW_OP_lt,
      DW_OP_minus, DW_OP_mod,    DW_OP_mul,   DW_OP_ne,   DW_OP_neg,
      DW_OP_not,   DW_OP_or,     DW_OP_over,  DW_OP_plus, DW_OP_push_object_address,
      DW_OP_rot,   DW_OP_shl,    DW_OP_shr,   DW_OP_shra, DW_OP_stack_value,
      DW_OP_swap,  DW_OP_xderef, DW_OP_xor,   DW_OP_lit0, DW_OP_LLVM_implicit_pointer};
  switch (operation) {
  case DW_OP_LLVM_convert:
  case DW_OP_LLVM_extract_bits_sext:
  case DW_OP_LLVM_extract_bits_zext:
  case DW_OP_LLVM_fragment:
  case DW_OP_bregx:
    return 2;
  case DW_OP_LLVM_arg:
  case DW_OP_LLVM_entry_value:
  case DW_OP_LLVM_tag_offset:
  case DW_OP_consts:
  case DW_OP_constu:
  case DW_OP_deref_size:
  case DW_OP_plus_uconst:
  case DW_OP_regx:
    return 1;
  default:
    EACH (plain, PLAIN, COUNT_OF(PLAIN))
      if (*plain == operation)
        return 0;
    return -1;
  }
}

static int64_t word_at(const Term *expression, uint32_t index) {
  return node_item(expression, index).value;
}

// Where the expression starts to compute: after `DW_OP_LLVM_arg, 0`, if that is there.
static uint32_t first_operation(const Term *expression) {
  return word_at(expression, 0) == DW_OP_LLVM_arg && word_at(expression, 1) == 0 ? 2 : 0;
}

bool llvm_is_entry_value(const Term *expression) {
  return word_at(expression, first_operation(expression)) == DW_OP_LLVM_entry_value;
}

static const char *operation_fault(const Term *expression, uint32_t at, uint32_t end) {
  int64_t operation = word_at(expression, at);
  uint32_t size = node_size(expression);
  if (end > size)
    return "the last operation of this expression lacks a number";
  if (operation == DW_OP_LLVM_fragment && end < size)
    return "'DW_OP_LLVM_fragment' comes last";
  if (operation == DW_OP_stack_value && end < size &&
      word_at(expression, end) != DW_OP_LLVM_fragment)
    return "only a fragment may follow 'DW_OP_stack_value'";
  if (operation == DW_OP_swap && size == 1)
    return "'DW_OP_swap' needs two values";
  if (operation == DW_OP_LLVM_entry_value &&
      (at != first_operation(expression) || word_at(expression, at + 1) != 1))
    return "'DW_OP_LLVM_entry_value' comes first, and its number is 1";
  return NULL;
}

// Sets `fragment` to the index of a 'DW_OP_LLVM_fragment', if it comes to one.
static const char *expression_fault(const Term *expression, uint32_t *fragment) {
  for (uint32_t at = 0; at < node_size(expression);) {
    Item item = node_item(expression, at);
    // LLVM looks no further than a register.
    if (item.kind != ITEM_NUMBER || (item.value >= DW_OP_reg0 && item.value <= DW_OP_breg31))
      break;
    int count = operand_count(item.value);
    if (count < 0)
      return "this expression has an operation that LLVM does not allow, or a stray number";
    const char *fault = operation_fault(expression, at, at + 1 + (uint32_t)count);
    if (fault)
      return fault;
    *fragment = item.value == DW_OP_LLVM_fragment ? at : *fragment;
    at += 1 + (uint32_t)count;
  }
  return NULL;
}

// 0 if it is not known.
static uint64_t variable_size(Checker *checker, Node variable) {
  Node type = llvm_node_in(checker, variable, FIELD_type);
  for (int i = 0; type.term && i < LONGEST_CHAIN; i++) {
    int64_t size = node_number(type.term, FIELD_size, 0);
    if (size || !node_is(type.term, NODE_DERIVED_TYPE))
      return (uint64_t)size;
    type = llvm_node_in(checker, type, FIELD_baseType);
  }
  return 0;
}

const char *llvm_fragment_fault(Checker *checker, Node variable, const Term *expression) {
  uint32_t fragment = UINT32_MAX;
  if (expression_fault(expression, &fragment) || fragment == UINT32_MAX)
    return NULL;
  uint64_t offset = (uint64_t)word_at(expression, fragment + 1);
  uint64_t size = (uint64_t)word_at(expression, fragment + 2);
  uint64_t whole = variable_size(checker, variable);
  if (whole && offset + size > whole)
    return check_format(checker, "the fragment ends beyond the variable's %" PRIu64 " bits", whole);
  return whole && size == whole ? "the fragment is the whole variable; leave it out" : NULL;
}

// What its kind alone does not tell of an entry of a list.
static bool entry_is_unfit(Checker *checker, Node owner, Expected list, Node entry) {
  if (list == EXPECT_ENUMERATIONS)
    return tag_of(entry.term) != DW_TAG_enumeration_type;
  if (list == EXPECT_RETAINED_TYPES)
    return node_is(entry.term, NODE_SUBPROGRAM) && subprogram_is_definition(entry.term);
  if (list != EXPECT_RETAINED_NODES)
    return false;
  Item scope = node_field(entry.term, FIELD_scope);
  if (node_is(entry.term, NODE_IMPORTED_ENTITY) &&
      llvm_item_misfits(checker, entry, scope, LLVM_EXPECTATIONS[EXPECT_LOCAL_SCOPE].kinds))
    return true;
  Name name;
  llvm_subprogram_of(checker, entry, scope, &name);
  return name && owner.term == llvm_subject(owner.op) && name != owner.op->defs->name;
}

static const char *list_fault(Checker *checker, Node owner, Expected expected, Node list) {
  const Expectation *items = &LLVM_EXPECTATIONS[LLVM_EXPECTATIONS[expected].items];
  for (uint32_t i = 0; i < node_size(list.term) && i < MOST_LISTED; i++) {
    Item item = node_item(list.term, i);
    // In a signature, `null` is `void`.
    if (item.kind == ITEM_NONE ? expected == EXPECT_SIGNATURE : expected == EXPECT_ELEMENTS)
      continue;
    Node entry = llvm_node_of(checker, list, item);
    if (entry.term ? !(items->kinds >> node_kind(entry.term) & 1)
                   : !item_is_node(item) && item.kind != ITEM_UNKNOWN)
      return check_format(checker, "entry %u of this list is %s; expected %s", i + 1,
                          llvm_item_description(checker, list, item), items->description);
    if (entry.term && entry_is_unfit(checker, owner, expected, entry))
      return check_format(checker, "entry %u of this list is not %s", i + 1,
                          expected == EXPECT_RETAINED_NODES ? "in the scope of this subprogram"
                                                            : items->description);
  }
  return NULL;
}

static const char *field_fault(Checker *checker, Node node, const FieldInfo *field, Item item) {
  const Expectation *expected = &LLVM_EXPECTATIONS[field->expected];
  if (field->expected == EXPECT_ANY || item.kind == ITEM_NUMBER ||
      (field->expected == EXPECT_BOUND && item.kind >= ITEM_GLOBAL))
    return NULL;
  Node value = llvm_node_of(checker, node, item);
  if (value.term ? !(expected->kinds >> node_kind(value.term) & 1)
                 : !item_is_node(item) && item.kind != ITEM_UNKNOWN)
    return check_format(checker, "expected %s, found %s", expected->description,
                        llvm_item_description(checker, node, item));
  return node_is(value.term, NODE_TUPLE) ? list_fault(checker, node, field->expected, value) : NULL;
}

static NodeFault fields_fault(Checker *checker, Node node) {
  const NodeInfo *info = &LLVM_NODE_INFO[node_kind(node.term)];
  uint32_t at = 0;
  for (uint32_t i = 0; i < node_size(node.term) && info->field_count; i++) {
    Item item = node_item(node.term, i);
    if (item.kind == ITEM_NUMBER)
      continue;
    while (info->fields[at].field != item.label)
      at = at + 1 < info->field_count ? at + 1 : 0;
    const char *message = field_fault(checker, node, &info->fields[at], item);
    if (message)
      return (NodeFault){message, item, node};
  }
  return (NodeFault){0};
}

static bool tag_is_allowed(const Term *node) {
  static const struct {
    uint8_t kind;
    uint16_t tags[20]; // up to a 0
  } ALLOWED[] = {
      {NODE_BASIC_TYPE, {DW_TAG_base_type, DW_TAG_unspecified_type, DW_TAG_string_type}},
      {NODE_COMPOSITE_TYPE,
       {DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_array_type, DW_TAG_union_type,
        DW_TAG_enumeration_type, DW_TAG_variant_part, DW_TAG_variant, DW_TAG_namelist}},
      {NODE_DERIVED_TYPE,
       {DW_TAG_member, DW_TAG_pointer_type, DW_TAG_typedef, DW_TAG_const_type,
        DW_TAG_reference_type, DW_TAG_rvalue_reference_type, DW_TAG_inheritance,
        DW_TAG_ptr_to_member_type, DW_TAG_immutable_type, DW_TAG_volatile_type,
        DW_TAG_restrict_type, DW_TAG_atomic_type, DW_TAG_LLVM_ptrauth_type, DW_TAG_variable,
        DW_TAG_friend, DW_TAG_set_type, DW_TAG_template_alias}},
      {NODE_FIXED_POINT_TYPE, {DW_TAG_base_type}},
      {NODE_IMPORTED_ENTITY, {DW_TAG_imported_declaration, DW_TAG_imported_module}},
      {NODE_STRING_TYPE, {DW_TAG_string_type}},
      {NODE_TEMPLATE_VALUE_PARAMETER,
       {DW_TAG_template_value_parameter, DW_TAG_GNU_template_template_param,
        DW_TAG_GNU_template_parameter_pack}},
  };
  Item tag = node_field(node, FIELD_tag);
  EACH (row, ALLOWED, tag.kind == ITEM_NUMBER ? COUNT_OF(ALLOWED) : 0) {
    if (row->kind != node_kind(node))
      continue;
    const uint16_t *allowed = row->tags;
    while (*allowed && *allowed != tag.value)
      allowed++;
    return *allowed;
  }
  return true;
}

static NodeFault flags_fault(Node node) {
  enum {
    REFERENCES = DIFlagLValueReference | DIFlagRValueReference,
    BYTE_ORDERS = DIFlagBigEndian | DIFlagLittleEndian,
  };
  int64_t flags = node_number(node.term, FIELD_flags, 0);
  if ((flags & REFERENCES) == REFERENCES && !node_is(node.term, NODE_LOCAL_VARIABLE))
    return fault_at(node, FIELD_flags, "a reference is to an lvalue or to an rvalue, not both");
  if ((flags & BYTE_ORDERS) == BYTE_ORDERS && node_is(node.term, NODE_FIXED_POINT_TYPE))
    return fault_at(node, FIELD_flags, "a type has one byte order");
  return (NodeFault){0};
}

static NodeFault derived_type_fault(Checker *checker, Node node) {
  int64_t tag = tag_of(node.term);
  if (node_has(node.term, FIELD_dwarfAddressSpace) && tag && tag != DW_TAG_pointer_type &&
      tag != DW_TAG_reference_type && tag != DW_TAG_rvalue_reference_type)
    return fault_at(node, FIELD_dwarfAddressSpace, "only a pointer or a reference has this field");
  if (tag == DW_TAG_ptr_to_member_type && node_has(node.term, FIELD_extraData) &&
      llvm_item_misfits(checker, node, node_field(node.term, FIELD_extraData),
                        LLVM_EXPECTATIONS[EXPECT_TYPE].kinds))
    return fault_at(node, FIELD_extraData, "expected the type that has the member");
  const Term *base =
      tag == DW_TAG_set_type ? llvm_node_in(checker, node, FIELD_baseType).term : NULL;
  if (!base || node_is(base, NODE_SUBRANGE_TYPE) || tag_of(base) == DW_TAG_enumeration_type)
    return (NodeFault){0};
  int64_t encoding = node_number(base, FIELD_encoding, 0);
  if (encoding == DW_ATE_boolean || (encoding >= DW_ATE_signed && encoding <= DW_ATE_unsigned_char))
    return (NodeFault){0};
  return fault_at(node, FIELD_baseType, "a set is of an enumeration or of integers");
}

static bool lacks_one_subrange(Checker *checker, Node node) {
  Node elements = llvm_node_in(checker, node, FIELD_elements);
  if (!elements.term)
    return !node_has(node.term, FIELD_elements);
  return node_size(elements.term) != 1 ||
         llvm_item_misfits(checker, elements, node_item(elements.term, 0),
                           (uint64_t)1 << NODE_SUBRANGE | (uint64_t)1 << NODE_SUBRANGE_TYPE);
}

static NodeFault composite_type_fault(Checker *checker, Node node) {
  static const Field OF_ARRAYS[] = {FIELD_dataLocation, FIELD_associated, FIELD_allocated,
                                    FIELD_rank};
  int64_t tag = tag_of(node.term);
  int64_t flags = node_number(node.term, FIELD_flags, 0);
  if (flags & DIFlagReservedBit4)
    return fault_at(node, FIELD_flags, "'DIFlagReservedBit4' no longer has a meaning");
  if (flags & DIFlagVector && lacks_one_subrange(checker, node))
    return fault_at(node, FIELD_elements, "the 'elements' of a vector are one !DISubrange");
  if (tag && tag != DW_TAG_variant_part && node_has(node.term, FIELD_discriminator))
    return fault_at(node, FIELD_discriminator, "only a 'DW_TAG_variant_part' has this field");
  if (tag == DW_TAG_array_type && !node_has(node.term, FIELD_baseType))
    return fault_at(node, FIELD_baseType, "an array needs a 'baseType'");
  EACH (field, OF_ARRAYS, tag && tag != DW_TAG_array_type ? COUNT_OF(OF_ARRAYS) : 0)
    if (node_has(node.term, *field))
      return fault_at(node, *field, "only a 'DW_TAG_array_type' has this field");
  return (NodeFault){0};
}

static NodeFault subrange_fault(Node node) {
  if (node_has(node.term, FIELD_count) && node_has(node.term, FIELD_upperBound))
    return fault_at(node, FIELD_upperBound,
                    "a subrange has a 'count' or an 'upperBound', not both");
  if (node_is(node.term, NODE_GENERIC_SUBRANGE) &&
      !(node_has(node.term, FIELD_lowerBound) && node_has(node.term, FIELD_stride)))
    return fault_at(node, FIELD_NONE, "a generic subrange needs a 'lowerBound' and a 'stride'");
  return (NodeFault){0};
}

static NodeFault subprogram_fault(Checker *checker, Node node) {
  const Term *term = node.term;
  if (node_number(term, FIELD_line, 0) && !node_has(term, FIELD_file))
    return fault_at(node, FIELD_line, "a 'line' needs a 'file'");
  const Term *declaration = llvm_node_in(checker, node, FIELD_declaration).term;
  if (declaration && subprogram_is_definition(declaration))
    return fault_at(node, FIELD_declaration, "expected a declaration, found a definition");
  if (subprogram_is_definition(term))
    return fault_at(node, FIELD_NONE,
                    node_has(term, FIELD_unit) ? NULL : "a definition needs a 'unit'");
  if (node_has(term, FIELD_unit))
    return fault_at(node, FIELD_unit, "only a subprogram with 'DISPFlagDefinition' has a 'unit'");
  if (node_has(term, FIELD_declaration))
    return fault_at(node, FIELD_declaration, "only a definition has a 'declaration'");
  if (node_number(term, FIELD_flags, 0) & DIFlagAllCallsDescribed)
    return fault_at(node, FIELD_flags, "only a definition has 'DIFlagAllCallsDescribed'");
  return (NodeFault){0};
}

// For what lies in the code of a function.
static NodeFault local_fault(Checker *checker, Node node) {
  const Term *scope = llvm_node_in(checker, node, FIELD_scope).term;
  if (node_is(scope, NODE_SUBPROGRAM) && !subprogram_is_definition(scope))
    return fault_at(node, FIELD_scope, "expected a subprogram with 'DISPFlagDefinition'");
  if (node_number(node.term, FIELD_column, 0) && !node_number(node.term, FIELD_line, 0))
    return fault_at(node, FIELD_column, "a 'column' needs a 'line'");
  return (NodeFault){0};
}

static NodeFault global_fault(Checker *checker, Node node) {
  Node variable = llvm_node_in(checker, node, FIELD_var);
  const Term *expression = llvm_node_in(checker, node, FIELD_expr).term;
  if (!node_has(node.term, FIELD_var))
    return fault_at(node, FIELD_var, "expected a !DIGlobalVariable");
  if (!variable.term || !expression)
    return (NodeFault){0};
  return fault_at(node, FIELD_expr, llvm_fragment_fault(checker, variable, expression));
}

static NodeFault unit_fault(Checker *checker, Node node) {
  const Term *file = llvm_node_in(checker, node, FIELD_file).term;
  bool is_nameless = file && !node_number(file, FIELD_filename, 1);
  return fault_at(node, FIELD_file, is_nameless ? "the file of a unit needs a 'filename'" : NULL);
}

static NodeFault file_fault(Checker *checker, Node node) {
  int64_t digits = node_number(node.term, FIELD_checksumkind, 0);
  if (!digits || node_number(node.term, FIELD_checksum, digits) == digits)
    return (NodeFault){0};
  return fault_at(node, FIELD_checksum,
                  check_format(checker, "expected %d hexadecimal digits", (int)digits));
}

static NodeFault macro_fault(Node node) {
  bool is_file = node_is(node.term, NODE_MACRO_FILE);
  int64_t type = node_number(node.term, FIELD_type, is_file ? DW_MACINFO_start_file : 1);
  if (is_file ? type != DW_MACINFO_start_file
              : type != DW_MACINFO_define && type != DW_MACINFO_undef)
    return fault_at(node, FIELD_type,
                    is_file ? "expected 'DW_MACINFO_start_file'"
                            : "expected 'DW_MACINFO_define' or 'DW_MACINFO_undef'");
  return fault_at(node, FIELD_name,
                  node_number(node.term, FIELD_name, 1) ? NULL : "a macro needs a name");
}

static NodeFault kind_fault(Checker *checker, Node node) {
  const Term *term = node.term;
  switch (node_kind(term)) {
  case NODE_LEXICAL_BLOCK:
  case NODE_LEXICAL_BLOCK_FILE:
    return local_fault(checker, node);
  case NODE_DERIVED_TYPE:
    return derived_type_fault(checker, node);
  case NODE_COMPOSITE_TYPE:
    return composite_type_fault(checker, node);
  case NODE_SUBRANGE:
  case NODE_GENERIC_SUBRANGE:
    return subrange_fault(node);
  case NODE_SUBPROGRAM:
    return subprogram_fault(checker, node);
  case NODE_COMPILE_UNIT:
    return unit_fault(checker, node);
  case NODE_FILE:
    return file_fault(checker, node);
  case NODE_GLOBAL_VARIABLE_EXPRESSION:
    return global_fault(checker, node);
  case NODE_GLOBAL_VARIABLE:
    if (node_number(term, FIELD_isDefinition, true) && !node_has(term, FIELD_type))
      return fault_at(node, FIELD_type, "the definition of a variable needs a 'type'");
    return (NodeFault){0};
  case NODE_MACRO:
  case NODE_MACRO_FILE:
    return macro_fault(node);
  case NODE_MODULE:
    return fault_at(node, FIELD_name,
                    node_number(term, FIELD_name, 1) ? NULL : "a module needs a name");
  case NODE_EXPRESSION:
    return (NodeFault){expression_fault(term, &(uint32_t){0}), {0}, node};
  default:
    return (NodeFault){0};
  }
}

static NodeFault own_fault(Checker *checker, Node node) {
  NodeFault fault = fields_fault(checker, node);
  if (fault.message || node_is(node.term, NODE_LOCATION))
    return fault.message ? fault : local_fault(checker, node);
  if (!tag_is_allowed(node.term))
    return fault_at(node, FIELD_tag,
                    check_format(checker, "a !%s cannot have this tag",
                                 LLVM_NODE_INFO[node_kind(node.term)].name));
  fault = flags_fault(node);
  return fault.message ? fault : kind_fault(checker, node);
}

NodeFault llvm_debug_fault(Checker *checker, Node node) {
  NodeFault fault = node_is(node.term, NODE_TUPLE) ? (NodeFault){0} : own_fault(checker, node);
  for (uint32_t i = 0; i < node.term->child_count && !fault.message; i++)
    fault = llvm_debug_fault(checker, (Node){node.term->children[i], node.op, node.is_own});
  return fault;
}
