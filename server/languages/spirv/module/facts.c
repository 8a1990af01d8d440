// Reads what the preamble of a module declares.

#include "ir/walk.h"
#include "languages/spirv/module/module.h"

enum { POINTER_BYTES = 8 };

static uint64_t capability_key(uint32_t capability) {
  return (uint64_t)capability + 1;
}

static uint64_t extension_key(Str name) {
  return hash_str(name) | 1;
}

static uint64_t decoration_key(Name target, int64_t member, uint32_t kind) {
  return hash_combine(hash_combine(target, (uint64_t)member), kind) | 1;
}

bool spirv_declares(const SpirvModule *module, uint32_t capability) {
  return map_find(&module->capabilities, capability_key(capability));
}

bool spirv_uses_extension(const SpirvModule *module, const char *name) {
  return map_find(&module->extensions, extension_key(str_of(name)));
}

bool spirv_is_logical(const SpirvModule *module) {
  int64_t addressing = spirv_literal(module->memory_model, 0);
  return addressing == SpvAddressingModelLogical ||
         addressing == SpvAddressingModelPhysicalStorageBuffer64;
}

const SpirvDecoration *spirv_decorations(const SpirvModule *module, Name target) {
  return map_get(&module->decorations, target);
}

const SpirvDecoration *spirv_decoration(const SpirvModule *module, Name target, int64_t member,
                                        uint32_t kind) {
  return map_get(&module->decoration_index, decoration_key(target, member, kind));
}

bool spirv_is_decorated(const SpirvModule *module, const Op *target, uint32_t kind) {
  return target && target->def_count &&
         spirv_decoration(module, target->defs->name, NO_MEMBER, kind);
}

bool spirv_is_block(const SpirvModule *module, SpirvType type) {
  return spirv_is_decorated(module, type.op, SpvDecorationBlock) ||
         spirv_is_decorated(module, type.op, SpvDecorationBufferBlock);
}

// A key of Module.decoration_index that stands for all members.
enum { ANY_MEMBER = -2 };

bool spirv_has_built_in_member(const SpirvModule *module, SpirvType type) {
  return type.op && spirv_decoration(module, type.op->defs->name, ANY_MEMBER, SpvDecorationBuiltIn);
}

SpirvTypeFacts spirv_type_facts(const SpirvModule *module, SpirvType type) {
  const SpirvTypeFacts *facts = type.op ? map_get(&module->types, type.op->defs->name) : NULL;
  return facts ? *facts : (SpirvTypeFacts){0};
}

const SpirvEntryFunction *spirv_entry_function(const SpirvModule *module, Name function) {
  return map_get(&module->entry_functions, function);
}

const Op *spirv_find_mode(const SpirvEntryFunction *function, uint32_t mode) {
  VEC_EACH (op, &function->modes)
    if (spirv_literal(*op, 0) == mode)
      return *op;
  return NULL;
}

SpirvType spirv_variable_data(const SpirvCheck *check, const Op *variable) {
  SpirvCheck declaration = spirv_check_of(check, variable);
  if (variable->code == SpvOpVariable)
    return spirv_pointee(check, declaration.result.type);
  return spirv_id(&declaration, 0).type;
}

static void add_capability(SpirvModule *module, uint32_t capability) {
  Indices pending = {0};
  vec_push(&pending, capability);
  while (pending.count > 0) {
    uint32_t next = vec_pop(&pending);
    if (spirv_declares(module, next))
      continue;
    map_insert(&module->capabilities, capability_key(next));
    const SpirvNeeds *implied = spirv_enumerant_of(SPIRV_KIND_Capability, next)->needs;
    for (uint32_t i = 0; implied && i < implied->capability_count; i++)
      vec_push(&pending, implied->capabilities[i]);
  }
  vec_free(&pending);
}

static void index_decoration(SpirvModule *module, Name target, int64_t member,
                             SpirvDecoration *decoration) {
  MapSlot *slot =
      map_insert(&module->decoration_index, decoration_key(target, member, decoration->kind));
  if (!slot->pointer)
    slot->pointer = decoration;
}

// Only the first of a kind is kept, so that groups cannot multiply them.
static void add_decoration(SpirvModule *module, Name target, SpirvDecoration stated) {
  if (spirv_decoration(module, target, stated.member, stated.kind))
    return;
  SpirvDecoration *decoration = arena_copy(&module->arena, &stated, sizeof stated);
  MapSlot *list = map_insert(&module->decorations, target);
  decoration->next = list->pointer;
  list->pointer = decoration;
  index_decoration(module, target, stated.member, decoration);
  if (stated.member != NO_MEMBER)
    index_decoration(module, target, ANY_MEMBER, decoration);
}

static void read_decoration(SpirvModule *module, const Op *op, bool on_member) {
  uint32_t kind_at = on_member ? 1 : 0;
  if (!on_member && spirv_literal(op, 0) == SpvDecorationBuiltIn &&
      spirv_literal(op, 1) == SpvBuiltInWorkgroupSize)
    module->overrides_local_size = true;
  add_decoration(module, op->refs[0].name,
                 (SpirvDecoration){.op = op,
                                   .kind = (uint32_t)spirv_literal(op, kind_at),
                                   .member = on_member ? spirv_literal(op, 0) : NO_MEMBER,
                                   .value = spirv_literal(op, kind_at + 1)});
}

static void spread_group(SpirvModule *module, const Op *op) {
  for (uint32_t i = 1; i < op->ref_count; i++) {
    const SpirvDecoration *each = spirv_decorations(module, op->refs[0].name);
    for (; each; each = each->next) {
      SpirvDecoration copy = *each;
      copy.member = op->code == SpvOpGroupMemberDecorate ? spirv_literal(op, i - 1) : NO_MEMBER;
      if (each->member == NO_MEMBER)
        add_decoration(module, op->refs[i].name, copy);
    }
  }
}

static void read_entry_point(SpirvModule *module, const Op *op) {
  vec_push(&module->entry_points, op);
  module->models |= spirv_model_bit(spirv_literal(op, 0));
  MapSlot *slot = map_insert(&module->entry_functions, op->refs[0].name);
  if (!slot->pointer)
    slot->pointer = ARENA_NEW(&module->arena, SpirvEntryFunction, 1);
  ((SpirvEntryFunction *)slot->pointer)->models |= spirv_model_bit(spirv_literal(op, 0));
}

static void read_mode(SpirvModule *module, const Op *op) {
  SpirvEntryFunction *function = map_get(&module->entry_functions, op->refs[0].name);
  // One of each mode is all that is ever looked for.
  if (function && !spirv_find_mode(function, (uint32_t)spirv_literal(op, 0)))
    vec_push(&function->modes, op);
}

// The capabilities for storage let a module declare a type without computing with it.
static bool is_for_storage_only(const SpirvModule *module, const Op *op) {
  int64_t width = spirv_literal(op, 0);
  if (!spirv_declares(module, SpvCapabilityShader))
    return false;
  if (op->code == SpvOpTypeInt && width == 8)
    return !spirv_declares(module, SpvCapabilityInt8);
  if (op->code == SpvOpTypeInt)
    return width == 16 && !spirv_declares(module, SpvCapabilityInt16);
  return width == 16 && spirv_literal_count(op) == 1 &&
         !spirv_declares(module, SpvCapabilityFloat16);
}

static void add_element_facts(const SpirvCheck *check, uint32_t index, SpirvTypeFacts *facts) {
  SpirvType type = spirv_id(check, index).type;
  SpirvTypeFacts element = spirv_type_facts(check->module, type);
  // It may be declared further on.
  if (type_is_pointer(type))
    element = (SpirvTypeFacts){.largest_scalar = POINTER_BYTES, .logical = type.op->defs->name};
  facts->holds |= element.holds;
  if (element.largest_scalar > facts->largest_scalar)
    facts->largest_scalar = element.largest_scalar;
  facts->logical = hash_combine(facts->logical, element.logical);
}

static SpirvTypeFacts type_facts(const SpirvCheck *check) {
  const Op *op = check->op;
  SpirvType type = {op->defs->type, op};
  SpirvTypeFacts facts = {.logical = op->code};
  switch (op->code) {
  case SpvOpTypeBool:
    facts.holds = HOLDS_BOOL;
    break;
  case SpvOpTypeInt:
  case SpvOpTypeFloat:
    facts.largest_scalar = type_width(type) / 8;
    facts.holds = is_for_storage_only(check->module, op) ? HOLDS_SMALL_NUMBER : 0;
    break;
  case SpvOpTypePointer:
    facts.largest_scalar = POINTER_BYTES;
    break;
  case SpvOpTypeCooperativeMatrixKHR:
  case SpvOpTypeCooperativeMatrixNV:
    facts.holds = HOLDS_COOPERATIVE;
    break;
  case SpvOpTypeRuntimeArray:
    facts.holds = HOLDS_RUNTIME_ARRAY;
    add_element_facts(check, 0, &facts);
    break;
  case SpvOpTypeVector:
  case SpvOpTypeMatrix:
    add_element_facts(check, 0, &facts);
    break;
  case SpvOpTypeArray:
    add_element_facts(check, 0, &facts);
    facts.logical = hash_combine(facts.logical, op->refs[1].name);
    return facts;
  case SpvOpTypeStruct:
    facts.holds = spirv_is_block(check->module, type) ? HOLDS_BLOCK : 0;
    for (uint32_t i = 0; i < check->id_count; i++)
      add_element_facts(check, i, &facts);
    return facts;
  default:
    break;
  }
  facts.logical = op->defs->name;
  return facts;
}

static void read_type(SpirvModule *module, Checker *checker, const Op *op) {
  SpirvCheck check = spirv_check_of(&(SpirvCheck){.checker = checker, .module = module}, op);
  SpirvTypeFacts facts = type_facts(&check);
  map_insert(&module->types, op->defs->name)->pointer =
      arena_copy(&module->arena, &facts, sizeof facts);
}

static void read_fact(SpirvModule *module, Checker *checker, const Op *op) {
  switch (op->code) {
  case SpvOpCapability:
  case SpvOpConditionalCapabilityINTEL:
    add_capability(module, (uint32_t)spirv_literal(op, 0));
    break;
  case SpvOpExtension:
    map_insert(&module->extensions, extension_key(spirv_literal_text(op)));
    break;
  case SpvOpMemoryModel:
    module->memory_model = op;
    break;
  case SpvOpEntryPoint:
    read_entry_point(module, op);
    break;
  case SpvOpExecutionMode:
  case SpvOpExecutionModeId:
    read_mode(module, op);
    break;
  case SpvOpDecorate:
  case SpvOpDecorateId:
  case SpvOpDecorateString:
    read_decoration(module, op, false);
    break;
  case SpvOpMemberDecorate:
  case SpvOpMemberDecorateString:
  case SpvOpMemberDecorateIdEXT:
    read_decoration(module, op, true);
    break;
  case SpvOpGroupDecorate:
  case SpvOpGroupMemberDecorate:
    spread_group(module, op);
    break;
  default:
    if (spirv_class(op) == SPIRV_CLASS_TYPE && op->def_count)
      read_type(module, checker, op);
  }
}

// A broken type or constant states no fact about the module, and its uses are passed over.
static bool may_hide_fact(const Op *op) {
  if (op->code == SpvOpConditionalExtensionINTEL || op->code == SpvOpConditionalEntryPointINTEL)
    return true;
  return !spirv_is_understood(op) && !op->def_count;
}

bool spirv_read_module(SpirvModule *module, Checker *checker, const Op *first, const Op *end) {
  SpirvSection reached = SECTION_CAPABILITIES;
  for (const Op *op = first; op != end; op = op_next(op)) {
    if (op->flags & OP_HIDDEN)
      continue;
    SpirvSection section = spirv_section(op);
    if (may_hide_fact(op) || section < reached || section == SECTION_FUNCTIONS)
      return false;
    if (section < SECTION_FUNCTIONS)
      reached = section;
    if (spirv_is_understood(op))
      read_fact(module, checker, op);
  }
  return module->memory_model;
}

void spirv_module_free(SpirvModule *module) {
  EACH (slot, module->entry_functions.slots, module->entry_functions.capacity)
    if (slot->key)
      vec_free(&((SpirvEntryFunction *)slot->pointer)->modes);
  map_free(&module->capabilities);
  map_free(&module->extensions);
  map_free(&module->entry_functions);
  map_free(&module->decorations);
  map_free(&module->decoration_index);
  map_free(&module->types);
  vec_free(&module->entry_points);
  arena_free(&module->arena);
}
