// Entry points: their execution modes, and the variables of their interfaces.

#include "languages/spirv/module/module.h"

#define MODE(name) SpvExecutionMode##name

enum { MOST_IN_GROUP = 6 };

// Modes that exclude each other.
typedef struct {
  SpirvModels models;
  bool required;
  uint32_t count, modes[MOST_IN_GROUP];
} ModeGroup;

// clang-format off
static const ModeGroup MODE_GROUPS[] = {
    {IN_FRAGMENT, true, 2, {MODE(OriginUpperLeft), MODE(OriginLowerLeft)}},
    {IN_FRAGMENT, false, 3, {MODE(DepthGreater), MODE(DepthLess), MODE(DepthUnchanged)}},
    {IN_FRAGMENT, false, 6, {MODE(PixelInterlockOrderedEXT), MODE(PixelInterlockUnorderedEXT),
                             MODE(SampleInterlockOrderedEXT), MODE(SampleInterlockUnorderedEXT),
                             MODE(ShadingRateInterlockOrderedEXT), MODE(ShadingRateInterlockUnorderedEXT)}},
    {IN_FRAGMENT, false, 3, {MODE(StencilRefUnchangedFrontAMD), MODE(StencilRefGreaterFrontAMD), MODE(StencilRefLessFrontAMD)}},
    {IN_FRAGMENT, false, 3, {MODE(StencilRefUnchangedBackAMD), MODE(StencilRefGreaterBackAMD), MODE(StencilRefLessBackAMD)}},
    {IN_TESSELLATION, false, 3, {MODE(SpacingEqual), MODE(SpacingFractionalEven), MODE(SpacingFractionalOdd)}},
    {IN_TESSELLATION, false, 3, {MODE(Triangles), MODE(Quads), MODE(Isolines)}},
    {IN_TESSELLATION, false, 2, {MODE(VertexOrderCw), MODE(VertexOrderCcw)}},
    {IN_GEOMETRY, true, 5, {MODE(InputPoints), MODE(InputLines), MODE(InputLinesAdjacency), MODE(Triangles), MODE(InputTrianglesAdjacency)}},
    {IN_GEOMETRY, true, 3, {MODE(OutputPoints), MODE(OutputLineStrip), MODE(OutputTriangleStrip)}},
    {IN_MESH, true, 3, {MODE(OutputPoints), MODE(OutputLinesEXT), MODE(OutputTrianglesEXT)}},
    {IN_MESH, true, 1, {MODE(OutputVertices)}},
    {IN_MESH, true, 1, {MODE(OutputPrimitivesEXT)}},
    {IN_COMPUTE | IN_KERNEL | IN_FRAGMENT | IN_VERTEX, false, 2, {MODE(FPFastMathDefault), MODE(ContractionOff)}},
    {IN_COMPUTE | IN_KERNEL | IN_FRAGMENT | IN_VERTEX, false, 2, {MODE(FPFastMathDefault), MODE(SignedZeroInfNanPreserve)}},
};

// The modes from `first` to `last` are only for these models.
static const struct {
  uint32_t first, last;
  SpirvModels models;
} MODE_MODELS[] = {
    {MODE(Invocations), MODE(Invocations), IN_GEOMETRY},
    {MODE(SpacingEqual), MODE(VertexOrderCcw), IN_TESSELLATION},
    {MODE(PixelCenterInteger), MODE(EarlyFragmentTests), IN_FRAGMENT},
    {MODE(PointMode), MODE(PointMode), IN_TESSELLATION},
    {MODE(DepthReplacing), MODE(DepthUnchanged), IN_FRAGMENT},
    {MODE(LocalSize), MODE(LocalSize), IN_COMPUTE | IN_KERNEL | IN_ANY_TASK | IN_ANY_MESH},
    {MODE(LocalSizeHint), MODE(LocalSizeHint), IN_KERNEL},
    {MODE(InputPoints), MODE(InputLinesAdjacency), IN_GEOMETRY},
    {MODE(Triangles), MODE(Triangles), IN_GEOMETRY | IN_TESSELLATION},
    {MODE(InputTrianglesAdjacency), MODE(InputTrianglesAdjacency), IN_GEOMETRY},
    {MODE(Quads), MODE(Isolines), IN_TESSELLATION},
    {MODE(OutputVertices), MODE(OutputVertices), IN_GEOMETRY | IN_TESSELLATION | IN_ANY_MESH},
    {MODE(OutputPoints), MODE(OutputPoints), IN_GEOMETRY | IN_ANY_MESH},
    {MODE(OutputLineStrip), MODE(OutputTriangleStrip), IN_GEOMETRY},
    {MODE(VecTypeHint), MODE(ContractionOff), IN_KERNEL},
    {MODE(LocalSizeId), MODE(LocalSizeId), IN_COMPUTE | IN_KERNEL | IN_ANY_TASK | IN_ANY_MESH},
    {MODE(LocalSizeHintId), MODE(LocalSizeHintId), IN_KERNEL},
    {MODE(NonCoherentColorAttachmentReadEXT), MODE(NonCoherentStencilAttachmentReadEXT), IN_FRAGMENT},
    {MODE(PostDepthCoverage), MODE(PostDepthCoverage), IN_FRAGMENT},
    {MODE(EarlyAndLateFragmentTestsAMD), MODE(EarlyAndLateFragmentTestsAMD), IN_FRAGMENT},
    {MODE(StencilRefReplacingEXT), MODE(StencilRefReplacingEXT), IN_FRAGMENT},
    {MODE(StencilRefUnchangedFrontAMD), MODE(StencilRefLessBackAMD), IN_FRAGMENT},
    {MODE(QuadDerivativesKHR), MODE(QuadDerivativesKHR), IN_FRAGMENT | IN_COMPUTE},
    {MODE(RequireFullQuadsKHR), MODE(RequireFullQuadsKHR), IN_FRAGMENT},
    {MODE(OutputLinesEXT), MODE(OutputPrimitivesEXT), IN_ANY_MESH},
    {MODE(OutputTrianglesEXT), MODE(OutputTrianglesEXT), IN_ANY_MESH},
    {MODE(PixelInterlockOrderedEXT), MODE(ShadingRateInterlockUnorderedEXT), IN_FRAGMENT},
};
// clang-format on

static const char *mode_name(int64_t mode) {
  return spirv_enumerant_name(SPIRV_KIND_ExecutionMode, mode);
}

static void report_group(const SpirvCheck *check, const ModeGroup *group, bool has_several) {
  Buffer names = {0};
  for (uint32_t i = 0; i < group->count; i++) {
    const char *joint = i + 1 == group->count ? " or " : ", ";
    buffer_format(&names, "%s%s", i ? joint : "", mode_name(group->modes[i]));
  }
  spirv_report(check, DIAG_ENTRY_POINT, check->op->refs[0].span, "this %s entry point %s %s",
               spirv_model_names(check, spirv_model_bit(spirv_literal(check->op, 0))),
               has_several ? "may have only one of the modes" : "needs an OpExecutionMode with",
               names.data);
  buffer_free(&names);
}

static void check_mode_groups(const SpirvCheck *check, SpirvModels model) {
  const SpirvEntryFunction *function = spirv_entry_function(check->module, check->op->refs[0].name);
  EACH (group, MODE_GROUPS + 0, COUNT_OF(MODE_GROUPS)) {
    if (!(group->models & model))
      continue;
    uint32_t found = 0;
    EACH (mode, group->modes + 0, group->count)
      found += spirv_find_mode(function, *mode) ? 1 : 0;
    if (found > 1 || (found == 0 && group->required))
      report_group(check, group, found > 1);
  }
}

// What an interface has listed so far.
typedef struct {
  SpirvModels model;
  Map names;
  uint32_t built_in_inputs, built_in_outputs, task_payloads;
  uint32_t workgroup_variables, workgroup_blocks, aliased_blocks;
} Interface;

static void check_built_in_block(const SpirvCheck *check, Interface *interface, SpirvId variable,
                                 SpirvType data) {
  int64_t storage = type_storage(variable.type);
  if (!spirv_has_built_in_member(check->module, data))
    return;
  if (!spirv_is_decorated(check->module, data.op, SpvDecorationBlock))
    spirv_report(check, DIAG_ENTRY_POINT, variable.ref->span,
                 "%s has BuiltIn members, so it needs the decoration Block",
                 spirv_show(check, data));
  interface->built_in_inputs += storage == SpvStorageClassInput ? 1 : 0;
  interface->built_in_outputs += storage == SpvStorageClassOutput ? 1 : 0;
  if (interface->built_in_inputs > 1 || interface->built_in_outputs > 1)
    spirv_report(check, DIAG_ENTRY_POINT, variable.ref->span,
                 "an entry point has only one %s block of built-ins", storage_name(storage));
}

static void check_workgroup_variable(const SpirvCheck *check, Interface *interface,
                                     SpirvId variable, SpirvType data) {
  const SpirvModule *module = check->module;
  bool is_block = spirv_is_decorated(module, data.op, SpvDecorationBlock);
  interface->workgroup_variables++;
  if (is_block) {
    SPIRV_REQUIRE(check, variable.ref->span, "a Block in Workgroup storage",
                  SpvCapabilityWorkgroupMemoryExplicitLayoutKHR);
    interface->workgroup_blocks++;
    if (spirv_is_decorated(module, variable.def->op, SpvDecorationAliased))
      interface->aliased_blocks++;
  } else if (data.op && id_opcode(variable) == SpvOpUntypedVariableKHR &&
             spirv_declares(module, SpvCapabilityShader)) {
    spirv_report(check, DIAG_ENTRY_POINT, variable.ref->span,
                 "an untyped Workgroup variable of a shader must hold a Block");
  }
}

static void check_workgroup_blocks(const SpirvCheck *check, const Interface *interface) {
  if (!interface->workgroup_blocks ||
      spirv_declares(check->module, SpvCapabilityUntypedPointersKHR))
    return;
  if (interface->workgroup_blocks != interface->workgroup_variables)
    spirv_report(check, DIAG_ENTRY_POINT, check->op->refs[0].span,
                 "either all Workgroup variables of an entry point hold a Block, or none does");
  if (interface->workgroup_blocks > 1 && interface->aliased_blocks != interface->workgroup_blocks)
    spirv_report(check, DIAG_ENTRY_POINT, check->op->refs[0].span,
                 "several Workgroup blocks share their memory, so each variable needs Aliased");
}

static void check_mesh_variable(const SpirvCheck *check, SpirvModels model, SpirvId variable,
                                SpirvType data) {
  const SpirvModule *module = check->module;
  int64_t storage = type_storage(variable.type);
  int64_t per_primitive = model == IN_MESH ? SpvStorageClassOutput : SpvStorageClassInput;
  if (storage != per_primitive &&
      spirv_is_decorated(module, variable.def->op, SpvDecorationPerPrimitiveEXT))
    spirv_report(check, DIAG_ENTRY_POINT, variable.ref->span,
                 "in %s, only an %s variable can be PerPrimitiveEXT",
                 spirv_model_names(check, model), storage_name(per_primitive));
  if (model == IN_MESH && storage == SpvStorageClassOutput && type_is_not(data, SpvOpTypeArray) &&
      !spirv_is_decorated(module, variable.def->op, SpvDecorationBuiltIn))
    spirv_reject_type(check, variable, "an array, for an output of a mesh shader");
}

static void check_interface_variable(const SpirvCheck *check, Interface *interface,
                                     SpirvId variable) {
  int64_t storage = spirv_literal(variable.def->op, 0);
  SpirvType data = spirv_variable_data(check, variable.def->op);
  if (map_find(&interface->names, variable.ref->name)) {
    spirv_report_in(check, SPIRV_SINCE(4), DIAG_ENTRY_POINT, variable.ref->span,
                    "from SPIR-V 1.4 on, %s may be listed only once",
                    spirv_id_text(check, variable));
    return;
  }
  map_insert(&interface->names, variable.ref->name);
  if (storage != SpvStorageClassInput && storage != SpvStorageClassOutput)
    spirv_report_in(check, SPIRV_BEFORE(4), DIAG_ENTRY_POINT, variable.ref->span,
                    "before SPIR-V 1.4, an interface has only Input and Output variables, not %s",
                    storage_name(storage));
  check_built_in_block(check, interface, variable, data);
  if (storage == SpvStorageClassWorkgroup)
    check_workgroup_variable(check, interface, variable, data);
  if (storage == SpvStorageClassTaskPayloadWorkgroupEXT && ++interface->task_payloads > 1)
    spirv_report(check, DIAG_ENTRY_POINT, variable.ref->span,
                 "an entry point has only one TaskPayloadWorkgroupEXT variable");
  if (interface->model & (IN_MESH | IN_FRAGMENT) &&
      spirv_declares(check->module, SpvCapabilityMeshShadingEXT))
    check_mesh_variable(check, interface->model, variable, data);
}

static void check_interface(const SpirvCheck *check, SpirvModels model) {
  Interface interface = {.model = model};
  for (uint32_t i = 1; i < check->id_count; i++) {
    SpirvId variable = spirv_id(check, i);
    if (spirv_is_variable(id_opcode(variable)))
      check_interface_variable(check, &interface, variable);
  }
  check_workgroup_blocks(check, &interface);
  map_free(&interface.names);
}

void spirv_check_entry_point(const SpirvCheck *check) {
  if (check->op->code != SpvOpEntryPoint)
    return;
  const SpirvModule *module = check->module;
  SpirvModels model = spirv_model_bit(spirv_literal(check->op, 0));
  check_mode_groups(check, model);
  check_interface(check, model);
  if (model & (IN_MESH | IN_TASK) && module->models & (IN_MESH_NV | IN_TASK_NV))
    spirv_report(check, DIAG_ENTRY_POINT, spirv_literal_span(check->op, 0),
                 "a module cannot have both NVIDIA's mesh shaders and those of the EXT extension");
  if (spirv_decoration(module, check->op->refs[0].name, NO_MEMBER, SpvDecorationLinkageAttributes))
    spirv_report(check, DIAG_ENTRY_POINT, check->op->refs[0].span,
                 "an entry point cannot have LinkageAttributes");
}

// These are stated once for each width or type.
static bool may_repeat(int64_t mode) {
  return (mode >= MODE(DenormPreserve) && mode <= MODE(RoundingModeRTZ)) ||
         (mode >= MODE(RoundingModeRTPINTEL) && mode <= MODE(FloatingPointModeIEEEINTEL)) ||
         mode == MODE(FPFastMathDefault);
}

static void check_fast_math_default(const SpirvCheck *check) {
  SpirvId type = spirv_id(check, 1);
  SpirvId flags = spirv_id(check, 2);
  if (type.def && (type.def->kind != NAME_ALIAS || type_opcode(type.type) != SpvOpTypeFloat))
    spirv_reject_id(check, type, "a scalar float type");
  if (id_opcode(flags) != SpvOpConstant && id_opcode(flags) != SpvOpConstantNull)
    spirv_reject_id(check, flags, "an OpConstant");
  int64_t value = spirv_constant_index(flags.def);
  if (value >= 0 && value & SpvFPFastMathModeFast)
    spirv_report(check, DIAG_OPERATION_RULE, flags.ref->span, "a default cannot include Fast");
  if (value >= 0)
    spirv_check_fast_math(check, value, flags.ref->span);
}

static void check_mode_operands(const SpirvCheck *check, int64_t mode) {
  bool takes_ids = check->id_count > 1;
  // SharesInputWithAMDX and its like mix ids with other operands, and go either way.
  if (mode > MODE(LocalSizeHintId) && mode != MODE(FPFastMathDefault) && takes_ids)
    return;
  if (takes_ids != (check->op->code == SpvOpExecutionModeId))
    spirv_report(check, DIAG_OPERATION_RULE, check->op->name, "%s takes %s, so it needs %s",
                 mode_name(mode), takes_ids ? "ids" : "no ids",
                 takes_ids ? "OpExecutionModeId" : "OpExecutionMode");
  if (mode == MODE(FPFastMathDefault)) {
    check_fast_math_default(check);
    return;
  }
  for (uint32_t i = 1; i < check->id_count; i++)
    spirv_require_constant(check, spirv_id(check, i));
}

static void check_local_size(const SpirvCheck *check, const SpirvEntryFunction *function) {
  uint64_t size[3];
  for (uint32_t i = 0; i < COUNT_OF(size); i++) {
    int64_t extent = check->id_count > 1 ? spirv_constant_index(spirv_id(check, i + 1).def)
                                         : spirv_literal(check->op, i + 1);
    if (extent < 0)
      return;
    size[i] = (uint64_t)extent;
  }
  const char *fault = NULL;
  if (size[0] == 0 || size[1] == 0 || size[2] == 0)
    fault = "no extent of a workgroup can be 0";
  else if (spirv_find_mode(function, MODE(DerivativeGroupQuadsKHR)) && (size[0] % 2 || size[1] % 2))
    fault = "with DerivativeGroupQuadsKHR, the first two extents must be even";
  else if (spirv_find_mode(function, MODE(DerivativeGroupLinearKHR)) &&
           size[0] * size[1] * size[2] % 4)
    fault = "with DerivativeGroupLinearKHR, a workgroup's size must be a multiple of 4";
  if (fault)
    spirv_report(check, DIAG_OPERATION_RULE, spirv_literal_span(check->op, 0), "%s", fault);
}

void spirv_check_execution_mode(const SpirvCheck *check) {
  const Op *op = check->op;
  if (op->code != SpvOpExecutionMode && op->code != SpvOpExecutionModeId)
    return;
  const SpirvEntryFunction *function = spirv_entry_function(check->module, op->refs[0].name);
  int64_t mode = spirv_literal(op, 0);
  if (!function)
    return;
  EACH (row, MODE_MODELS + 0, COUNT_OF(MODE_MODELS))
    if (row->first <= mode && mode <= row->last && function->models & ~row->models)
      spirv_report(check, DIAG_ENTRY_POINT, spirv_literal_span(op, 0), "%s is only for %s, not %s",
                   mode_name(mode), spirv_model_names(check, row->models),
                   spirv_model_names(check, function->models & ~row->models));
  if (!may_repeat(mode) && spirv_find_mode(function, (uint32_t)mode) != op)
    spirv_report(check, DIAG_ENTRY_POINT, spirv_literal_span(op, 0),
                 "the entry point has the mode %s already", mode_name(mode));
  check_mode_operands(check, mode);
  if ((mode == MODE(LocalSize) || mode == MODE(LocalSizeId)) &&
      !check->module->overrides_local_size)
    check_local_size(check, function);
}
