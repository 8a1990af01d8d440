// Decorations that repeat or exclude each other, and those that need a certain kind of target.
// check_declarations.c has the targets that can be told without knowing the module.

#include "ir/walk.h"
#include "languages/spirv/module/module.h"

#define DECORATION(name) SpvDecoration##name

static const uint32_t EXCLUSIVE_PAIRS[][2] = {
    {DECORATION(Block), DECORATION(BufferBlock)},
    {DECORATION(Restrict), DECORATION(Aliased)},
    {DECORATION(RestrictPointer), DECORATION(AliasedPointer)},
    {DECORATION(RowMajor), DECORATION(ColMajor)},
    {DECORATION(FPFastMathMode), DECORATION(NoContraction)},
};

static const uint32_t NOT_FOR_MEMBERS[] = {
    DECORATION(SpecId),
    DECORATION(Block),
    DECORATION(BufferBlock),
    DECORATION(ArrayStride),
    DECORATION(GLSLShared),
    DECORATION(GLSLPacked),
    DECORATION(CPacked),
    DECORATION(Aliased),
    DECORATION(Constant),
    DECORATION(Uniform),
    DECORATION(UniformId),
    DECORATION(SaturatedConversion),
    DECORATION(Index),
    DECORATION(Binding),
    DECORATION(DescriptorSet),
    DECORATION(FuncParamAttr),
    DECORATION(FPRoundingMode),
    DECORATION(FPFastMathMode),
    DECORATION(LinkageAttributes),
    DECORATION(NoContraction),
    DECORATION(InputAttachmentIndex),
    DECORATION(Alignment),
    DECORATION(MaxByteOffset),
    DECORATION(AlignmentId),
    DECORATION(MaxByteOffsetId),
    DECORATION(NoSignedWrap),
    DECORATION(NoUnsignedWrap),
    DECORATION(NonUniform),
    DECORATION(RestrictPointer),
    DECORATION(AliasedPointer),
    DECORATION(CounterBuffer),
};

static const char *decoration_name(int64_t kind) {
  return spirv_enumerant_name(SPIRV_KIND_Decoration, kind);
}

// Vendors define decorations that are given once for each value, such as a level of the cache.
static bool may_repeat(uint32_t kind) {
  return kind == DECORATION(FuncParamAttr) || kind >= DECORATION(UserSemantic);
}

static void check_against_others(const SpirvCheck *check, int64_t member, uint32_t kind_at) {
  const Op *op = check->op;
  uint32_t kind = (uint32_t)spirv_literal(op, kind_at);
  Name target = op->refs[0].name;
  const SpirvDecoration *first = spirv_decoration(check->module, target, member, kind);
  // A group may bring the same decoration again.
  if (first->op != op && first->op->refs[0].name == target && !may_repeat(kind))
    spirv_report(check, DIAG_ATTRIBUTE, spirv_literal_span(op, kind_at),
                 "this has the decoration %s already", decoration_name(kind));
  for (size_t i = 0; i < COUNT_OF(EXCLUSIVE_PAIRS); i++) {
    const uint32_t *pair = EXCLUSIVE_PAIRS[i];
    if (kind != pair[0] && kind != pair[1])
      continue;
    uint32_t other = kind == pair[0] ? pair[1] : pair[0];
    const SpirvDecoration *rival = spirv_decoration(check->module, target, member, other);
    if (rival && rival->op->refs[0].name == target && op_precedes(rival->op, op))
      spirv_report(check, DIAG_ATTRIBUTE, spirv_literal_span(op, kind_at),
                   "%s cannot stand together with %s", decoration_name(kind),
                   decoration_name(other));
  }
}

void spirv_check_fast_math(const SpirvCheck *check, int64_t flags, Span span) {
  int64_t implied = SpvFPFastMathModeAllowContract | SpvFPFastMathModeAllowReassoc;
  if (flags & SpvFPFastMathModeAllowTransform && (flags & implied) != implied)
    spirv_report(check, DIAG_ATTRIBUTE, span,
                 "AllowTransform needs AllowContract and AllowReassoc with it");
}

static void check_id_operands(const SpirvCheck *check) {
  const Op *op = check->op;
  int64_t kind = spirv_literal(op, 0);
  bool takes_ids = check->id_count > 1;
  // Some vendors write theirs either way.
  if (takes_ids != (op->code == SpvOpDecorateId) &&
      (kind <= DECORATION(MaxByteOffsetId) || kind == DECORATION(CounterBuffer)))
    spirv_report(check, DIAG_ATTRIBUTE, op->name, "%s takes %s, so it needs %s",
                 decoration_name(kind), takes_ids ? "an id" : "no id",
                 takes_ids ? "OpDecorateId" : "OpDecorate");
  SpirvId target = spirv_id(check, 0);
  SpirvId operand = spirv_id(check, 1);
  if (op->code == SpvOpDecorateId && target.def && operand.def &&
      id_opcode(target) != SpvOpDecorationGroup && !op_precedes(operand.def->op, target.def->op))
    spirv_report(check, DIAG_FORWARD_REFERENCE, operand.ref->span, "%s must be defined before %s",
                 spirv_id_text(check, operand), spirv_id_text(check, target));
}

static void check_group_targets(const SpirvCheck *check) {
  Map targets = {0};
  for (uint32_t i = 1; i < check->id_count; i++) {
    SpirvId target = spirv_id(check, i);
    if (check->op->code == SpvOpGroupMemberDecorate) {
      if (id_opcode(target) != SpvOpTypeStruct)
        spirv_reject_id(check, target, "a struct type");
      else if (spirv_literal(check->op, i - 1) >= type_part_count(target.type))
        spirv_report(check, DIAG_OPERATION_RULE, target.ref->span, "%s has no member %lld",
                     spirv_id_text(check, target), (long long)spirv_literal(check->op, i - 1));
    } else if (id_opcode(target) == SpvOpDecorationGroup) {
      spirv_report(check, DIAG_ATTRIBUTE, target.ref->span, "a group cannot decorate a group");
    } else if (map_find(&targets, target.ref->name)) {
      spirv_report(check, DIAG_ATTRIBUTE, target.ref->span, "%s is listed already",
                   spirv_id_text(check, target));
    }
    map_insert(&targets, target.ref->name);
  }
  map_free(&targets);
}

static void check_member_decoration(const SpirvCheck *check) {
  const Op *op = check->op;
  EACH (kind, NOT_FOR_MEMBERS + 0, COUNT_OF(NOT_FOR_MEMBERS))
    if (*kind == spirv_literal(op, 1))
      spirv_report(check, DIAG_ATTRIBUTE, spirv_literal_span(op, 1),
                   "%s cannot decorate a struct's member", decoration_name(*kind));
  check_against_others(check, spirv_literal(op, 0), 1);
}

void spirv_check_decoration(const SpirvCheck *check) {
  const Op *op = check->op;
  switch (op->code) {
  case SpvOpDecorate:
    check_id_operands(check);
    check_against_others(check, NO_MEMBER, 0);
    if (spirv_literal(op, 0) == DECORATION(FPFastMathMode))
      spirv_check_fast_math(check, spirv_literal(op, 1), spirv_literal_span(op, 1));
    break;
  case SpvOpDecorateId:
    check_id_operands(check);
    break;
  case SpvOpMemberDecorate:
    check_member_decoration(check);
    break;
  case SpvOpGroupDecorate:
  case SpvOpGroupMemberDecorate:
    check_group_targets(check);
    break;
  default:
    break;
  }
}

// The target may lie in a function, so these rules are checked at the target.

static void reject(const SpirvCheck *check, const SpirvDecoration *decoration, const char *wanted) {
  spirv_report(check, DIAG_ATTRIBUTE, check->op->defs->span,
               "this %s has the decoration %s, which is only for %s", check->name,
               decoration_name(decoration->kind), wanted);
}

static void check_rounding(const SpirvCheck *check, const SpirvDecoration *decoration) {
  uint32_t code = check->op->code;
  if (spirv_declares(check->module, SpvCapabilityShader)) {
    if (code != SpvOpFConvert)
      reject(check, decoration, "OpFConvert");
  } else if ((code < SpvOpConvertFToU || code > SpvOpConvertUToF) && code != SpvOpFConvert) {
    reject(check, decoration, "a conversion to or from a float");
  }
}

static void check_wrapping(const SpirvCheck *check, const SpirvDecoration *decoration) {
  uint32_t code = check->op->code;
  if (code != SpvOpIAdd && code != SpvOpISub && code != SpvOpIMul && code != SpvOpSNegate &&
      code != SpvOpShiftLeftLogical && code != SpvOpExtInst)
    reject(check, decoration, "an integer's sum, difference, product, negation or left shift");
}

static bool is_storage_image(const SpirvCheck *check, SpirvType type) {
  enum { SAMPLED_AT = 4, WITH_SAMPLER = 1 };
  if (type_opcode(type) == SpvOpTypeArray || type_opcode(type) == SpvOpTypeRuntimeArray)
    type = spirv_type_part(check, type, 0);
  if (type_opcode(type) == SpvOpTypeImage)
    return spirv_literal(type.op, SAMPLED_AT) != WITH_SAMPLER;
  // Of arrays of arrays and the types of extensions nothing is known.
  return !type_is_core(type) || type_opcode(type) == SpvOpTypeArray;
}

static void check_non_writable(const SpirvCheck *check, const SpirvDecoration *decoration) {
  int64_t storage = type_storage(check->result.type);
  if (check->op->code != SpvOpVariable)
    return;
  if (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate)
    spirv_report_in(check, SPIRV_BEFORE(4), DIAG_VERSION, check->op->defs->span,
                    "NonWritable on a %s variable needs SPIR-V 1.4", storage_name(storage));
  else if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput ||
           storage == SpvStorageClassWorkgroup ||
           (storage == SpvStorageClassUniformConstant &&
            !is_storage_image(check, spirv_pointee(check, check->result.type))))
    reject(check, decoration, "storage images, buffers, and private or local variables");
}

static void check_linkage(const SpirvCheck *check) {
  const Op *op = check->op;
  const SpirvDecoration *linkage =
      spirv_decoration(check->module, op->defs->name, NO_MEMBER, DECORATION(LinkageAttributes));
  bool is_imported = linkage && linkage->value == SpvLinkageTypeImport;
  bool is_defined = op->code == SpvOpFunction ? !region_is_empty(op->regions) : check->id_count > 0;
  if (is_imported && is_defined)
    spirv_report(check, DIAG_ATTRIBUTE, op->defs->span, "this is imported, so it cannot have %s",
                 op->code == SpvOpFunction ? "a body" : "an initializer");
  else if (op->code == SpvOpFunction && !is_imported && !is_defined)
    spirv_report(check, DIAG_ATTRIBUTE, op->defs->span,
                 "a function without a body needs the decoration LinkageAttributes with Import");
}

static void check_on_result(const SpirvCheck *check, const SpirvDecoration *decoration) {
  int64_t storage = type_storage(check->result.type);
  switch (decoration->kind) {
  case DECORATION(FPRoundingMode):
    check_rounding(check, decoration);
    break;
  case DECORATION(NoSignedWrap):
  case DECORATION(NoUnsignedWrap):
    check_wrapping(check, decoration);
    break;
  case DECORATION(NonWritable):
    check_non_writable(check, decoration);
    break;
  case DECORATION(Component):
    if (check->op->code == SpvOpVariable && storage != SpvStorageClassInput &&
        storage != SpvStorageClassOutput)
      reject(check, decoration, "Input and Output variables");
    else if (check->op->code == SpvOpFunctionParameter && storage < 0 && check->result.type.op)
      reject(check, decoration, "pointers");
    break;
  case DECORATION(Uniform):
  case DECORATION(UniformId):
    if (!check->result.ref || type_opcode(check->result.type) == SpvOpTypeVoid)
      reject(check, decoration, "values");
    break;
  case DECORATION(BuiltIn):
    if (spirv_class(check->op) == SPIRV_CLASS_CONSTANT &&
        decoration->value != SpvBuiltInWorkgroupSize)
      reject(check, decoration, "variables, but for WorkgroupSize");
    break;
  default:
    break;
  }
}

void spirv_check_decorated_result(const SpirvCheck *check) {
  const Op *op = check->op;
  if (!op->def_count || op->code == SpvOpDecorationGroup)
    return;
  if (op->code == SpvOpFunction || op->code == SpvOpVariable)
    check_linkage(check);
  const SpirvDecoration *each = spirv_decorations(check->module, op->defs->name);
  for (; each; each = each->next)
    if (each->member == NO_MEMBER)
      check_on_result(check, each);
}
