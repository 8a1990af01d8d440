// The capabilities, extensions and versions that instructions and their operands need.
//
// A message quotes the instructions that would mend it, and repair.c reads them from there.

#include "ir/walk.h"
#include "languages/spirv/module/module.h"

enum { MASK_BITS = 32, MOST_CHOICES = 4 };

static const char *capability_name(uint32_t capability) {
  return spirv_enumerant_name(SPIRV_KIND_Capability, capability);
}

static void set_cause(SpirvFinding *finding, const Buffer *remedy) {
  if (finding)
    finding->cause = hash_str(buffer_str(remedy)) | 1;
}

static bool declares_any(const SpirvModule *module, const uint32_t *capabilities, size_t count) {
  EACH (capability, capabilities, count)
    if (spirv_declares(module, *capability))
      return true;
  return count == 0;
}

void spirv_require_any(const SpirvCheck *check, Span span, const char *what,
                       const uint32_t *capabilities, size_t count) {
  if (declares_any(check->module, capabilities, count))
    return;
  Buffer remedy = {0};
  for (size_t i = 0; i < count && i < MOST_CHOICES; i++)
    buffer_format(&remedy, "%s'OpCapability %s'", i ? " or " : "",
                  capability_name(capabilities[i]));
  set_cause(spirv_report_in(check, SPIRV_ALL_VERSIONS, DIAG_MISSING_CAPABILITY, span, "%s needs %s",
                            what, remedy.data),
            &remedy);
  buffer_free(&remedy);
}

static bool uses_any_extension(const SpirvModule *module, const SpirvNeeds *needs) {
  EACH (extension, needs->extensions, needs->extension_count)
    if (spirv_uses_extension(module, *extension))
      return true;
  return false;
}

// Those before the first version that has it, or all if none has.
static SpirvVersions versions_too_old(const SpirvNeeds *needs) {
  return needs->versions ? SPIRV_BEFORE(__builtin_ctz(needs->versions)) : SPIRV_ALL_VERSIONS;
}

static SpirvVersions versions_too_new(const SpirvNeeds *needs) {
  return SPIRV_ALL_VERSIONS & ~needs->versions & ~versions_too_old(needs);
}

static bool lacks_version(const SpirvModule *module, const SpirvNeeds *needs) {
  // With neither a version nor an extension, only its capability stands in the way.
  bool has_remedy = needs->versions || needs->extension_count;
  return has_remedy && versions_too_old(needs) && !uses_any_extension(module, needs);
}

static void report_too_old(const SpirvCheck *check, Span span, const char *what,
                           const SpirvNeeds *needs) {
  Buffer remedy = {0};
  if (needs->versions)
    buffer_format(&remedy, "SPIR-V 1.%d", __builtin_ctz(needs->versions));
  for (size_t i = 0; i < needs->extension_count && i < MOST_CHOICES; i++)
    buffer_format(&remedy, "%s'OpExtension \"%s\"'", remedy.size ? " or " : "",
                  needs->extensions[i]);
  const DiagnosticKind *kind = needs->extension_count ? DIAG_MISSING_CAPABILITY : DIAG_VERSION;
  set_cause(
      spirv_report_in(check, versions_too_old(needs), kind, span, "%s needs %s", what, remedy.data),
      &remedy);
  buffer_free(&remedy);
}

static void report_too_new(const SpirvCheck *check, Span span, const char *what,
                           const SpirvNeeds *needs) {
  SpirvVersions versions = versions_too_new(needs);
  spirv_report_in(check, versions, DIAG_VERSION, span, "%s is gone from SPIR-V 1.%d on", what,
                  __builtin_ctz(versions));
}

static bool has_group_operations(const SpirvModule *module) {
  return spirv_uses_extension(module, "SPV_AMD_shader_ballot");
}

static void check_opcode(const SpirvCheck *check) {
  const Op *op = check->op;
  const SpirvNeeds *needs = ((const SpirvInstruction *)op->info)->needs;
  if (!needs)
    return;
  bool is_amd_group = op->code >= SpvOpGroupIAddNonUniformAMD &&
                      op->code <= SpvOpGroupSMaxNonUniformAMD &&
                      has_group_operations(check->module);
  if (!is_amd_group)
    spirv_require_any(check, op->name, check->name, needs->capabilities, needs->capability_count);
  if (versions_too_new(needs))
    report_too_new(check, op->name, check->name, needs);
  // A capability has needs of its own, which stand for those of what it enables.
  if ((!needs->capability_count || op->code == SpvOpTerminateInvocation) &&
      lacks_version(check->module, needs))
    report_too_old(check, op->name, check->name, needs);
}

// Compilers declare these whether or not they use them, or have them through another extension.
static bool is_free(const SpirvCheck *check, const SpirvKind *kind, int64_t value) {
  if (kind == SPIRV_KIND_BuiltIn)
    return value == SpvBuiltInPointSize || value == SpvBuiltInClipDistance ||
           value == SpvBuiltInCullDistance;
  return kind == SPIRV_KIND_GroupOperation && value <= SpvGroupOperationExclusiveScan &&
         has_group_operations(check->module);
}

static void check_enumerant(const SpirvCheck *check, const SpirvOperandReader *reader,
                            int64_t value) {
  const SpirvEnumerant *enumerant = spirv_enumerant_of(reader->kind, value);
  const SpirvNeeds *needs = enumerant ? enumerant->needs : NULL;
  if (!needs || is_free(check, reader->kind, value))
    return;
  const char *name = enumerant->name.data;
  if (reader->kind != SPIRV_KIND_Capability &&
      !declares_any(check->module, needs->capabilities, needs->capability_count))
    spirv_require_any(check, spirv_operand_span(reader), name, needs->capabilities,
                      needs->capability_count);
  if (versions_too_new(needs))
    report_too_new(check, spirv_operand_span(reader), name, needs);
  if (lacks_version(check->module, needs))
    report_too_old(check, spirv_operand_span(reader), name, needs);
}

static void check_enumerants(const SpirvCheck *check) {
  SpirvOperandReader reader;
  spirv_read_operands(&reader, check->op);
  while (reader.numbers < spirv_literal_count(check->op) && spirv_next_operand(&reader)) {
    if (reader.kind->category == SPIRV_ENUM)
      check_enumerant(check, &reader, reader.number);
    if (reader.kind->category != SPIRV_MASK)
      continue;
    for (unsigned bit = 0; bit < MASK_BITS; bit++)
      if (reader.number >> bit & 1)
        check_enumerant(check, &reader, (int64_t)1 << bit);
  }
}

// The extensions that were written against a later version than the first.
static const struct {
  const char *name;
  int minor_version;
} LATE_EXTENSIONS[] = {
    {"SPV_KHR_workgroup_memory_explicit_layout", 4},
    {"SPV_EXT_mesh_shader", 4},
    {"SPV_NV_shader_invocation_reorder", 4},
};

static void check_extension(const SpirvCheck *check) {
  EACH (late, LATE_EXTENSIONS + 0, COUNT_OF(LATE_EXTENSIONS))
    if (str_is(spirv_literal_text(check->op), late->name))
      spirv_report_in(check, SPIRV_BEFORE(late->minor_version), DIAG_VERSION, check->op->name,
                      "%s needs SPIR-V 1.%d", late->name, late->minor_version);
}

static void check_import(const SpirvCheck *check) {
  static const char *const EXTENSION = "SPV_KHR_non_semantic_info";
  static const SpirvNeeds NON_SEMANTIC = {
      .extensions = &EXTENSION, .extension_count = 1, .versions = SPIRV_SINCE(6)};
  if (str_starts_with(spirv_literal_text(check->op), "NonSemantic.") &&
      lacks_version(check->module, &NON_SEMANTIC))
    report_too_old(check, check->op->name, "a non-semantic set", &NON_SEMANTIC);
}

static void check_memory_model(const SpirvCheck *check) {
  const SpirvModule *module = check->module;
  if (spirv_declares(module, SpvCapabilityVulkanMemoryModel) &&
      spirv_literal(check->op, 1) != SpvMemoryModelVulkan)
    spirv_report(check, DIAG_OPERATION_RULE, spirv_literal_span(check->op, 1),
                 "with the capability VulkanMemoryModel, the memory model must be Vulkan");
  if (module->entry_points.count == 0 && !spirv_declares(module, SpvCapabilityLinkage) &&
      !spirv_declares(module, SpvCapabilityGraphARM))
    spirv_report(check, DIAG_ENTRY_POINT, check->op->name,
                 "a module needs an OpEntryPoint, or else 'OpCapability Linkage'");
}

static void check_continued_source(const SpirvCheck *check) {
  const Op *previous = op_previous_significant(check->op);
  if (previous && previous->code != SpvOpSource && previous->code != SpvOpSourceContinued)
    spirv_report(check, DIAG_PLACEMENT, check->op->name, "%s must directly follow OpSource",
                 check->name);
}

static void check_selection(const SpirvCheck *check) {
  SpirvType type = check->result.type;
  uint32_t code = type_opcode(type);
  if (code == SpvOpTypeStruct || code == SpvOpTypeArray || code == SpvOpTypeMatrix ||
      (code == SpvOpTypeVector && type_opcode(spirv_id(check, 0).type) == SpvOpTypeBool))
    spirv_report_in(check, SPIRV_BEFORE(4), DIAG_VERSION, check->op->name,
                    "choosing a whole composite by one condition needs SPIR-V 1.4");
}

static void check_conditional_branch(const SpirvCheck *check) {
  const Ref *refs = check->op->refs;
  if (refs[1].name == refs[2].name)
    spirv_report_in(check, SPIRV_SINCE(6), DIAG_VERSION, refs[2].span,
                    "from SPIR-V 1.6 on, the two targets must differ: use OpBranch");
}

void spirv_check_requirements(const SpirvCheck *check) {
  check_opcode(check);
  if (spirv_literal_count(check->op) > 0)
    check_enumerants(check);
  switch (check->op->code) {
  case SpvOpCapability:
    if (spirv_literal(check->op, 0) == SpvCapabilityCooperativeMatrixKHR &&
        spirv_declares(check->module, SpvCapabilityShader))
      SPIRV_REQUIRE(check, check->op->name, "a shader with cooperative matrices",
                    SpvCapabilityVulkanMemoryModel);
    break;
  case SpvOpExtension:
    check_extension(check);
    break;
  case SpvOpExtInstImport:
    check_import(check);
    break;
  case SpvOpMemoryModel:
    check_memory_model(check);
    break;
  case SpvOpSourceContinued:
    check_continued_source(check);
    break;
  case SpvOpSelect:
    check_selection(check);
    break;
  case SpvOpBranchConditional:
    check_conditional_branch(check);
    break;
  default:
    break;
  }
}
