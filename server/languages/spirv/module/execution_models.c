// The instructions and storage classes that only some execution models have. Which models run a
// function is known only from the call graph, so its limits are noted here and judged there.

#include "languages/spirv/module/module.h"

// In the order of the IN_* bits.
static const uint32_t MODELS[] = {
    SpvExecutionModelVertex,
    SpvExecutionModelTessellationControl,
    SpvExecutionModelTessellationEvaluation,
    SpvExecutionModelGeometry,
    SpvExecutionModelFragment,
    SpvExecutionModelGLCompute,
    SpvExecutionModelKernel,
    SpvExecutionModelTaskNV,
    SpvExecutionModelMeshNV,
    SpvExecutionModelRayGenerationKHR,
    SpvExecutionModelIntersectionKHR,
    SpvExecutionModelAnyHitKHR,
    SpvExecutionModelClosestHitKHR,
    SpvExecutionModelMissKHR,
    SpvExecutionModelCallableKHR,
    SpvExecutionModelTaskEXT,
    SpvExecutionModelMeshEXT,
};

SpirvModels spirv_model_bit(int64_t model) {
  for (size_t i = 0; i < COUNT_OF(MODELS); i++)
    if (MODELS[i] == model)
      return 1U << i;
  return 0;
}

// The grammar has the same ray tracing models under NVIDIA's names, which are shorter.
static const char *model_name(uint32_t model) {
  const char *name = NULL;
  EACH (each, SPIRV_KIND_ExecutionModel->enumerants, SPIRV_KIND_ExecutionModel->enumerant_count)
    if (each->value == model)
      name = each->name.data;
  return name;
}

const char *spirv_model_names(const SpirvCheck *check, SpirvModels models) {
  Buffer names = {0};
  for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
    if (!(models >> i & 1))
      continue;
    if (names.size > 0)
      buffer_add_string(&names, models >> i == 1 ? " or " : ", ");
    buffer_add_string(&names, model_name(MODELS[i]));
  }
  const char *joined = arena_string(&check_terms(check->checker)->arena, buffer_str(&names));
  buffer_free(&names);
  return joined;
}

static bool takes_derivatives(uint32_t opcode) {
  switch (opcode) {
  case SpvOpImageSampleImplicitLod:
  case SpvOpImageSampleDrefImplicitLod:
  case SpvOpImageSampleProjImplicitLod:
  case SpvOpImageSampleProjDrefImplicitLod:
  case SpvOpImageSparseSampleImplicitLod:
  case SpvOpImageSparseSampleDrefImplicitLod:
  case SpvOpImageQueryLod:
    return true;
  default:
    return opcode >= SpvOpDPdx && opcode <= SpvOpFwidthCoarse;
  }
}

// 0 for an instruction that every model has.
static SpirvModels models_of_opcode(uint32_t opcode) {
  switch (opcode) {
  case SpvOpKill:
  case SpvOpTerminateInvocation:
  case SpvOpDemoteToHelperInvocation:
  case SpvOpIsHelperInvocationEXT:
  case SpvOpBeginInvocationInterlockEXT:
  case SpvOpEndInvocationInterlockEXT:
  case SpvOpColorAttachmentReadEXT:
  case SpvOpDepthAttachmentReadEXT:
  case SpvOpStencilAttachmentReadEXT:
    return IN_FRAGMENT;
  case SpvOpEmitVertex:
  case SpvOpEndPrimitive:
  case SpvOpEmitStreamVertex:
  case SpvOpEndStreamPrimitive:
    return IN_GEOMETRY;
  case SpvOpIgnoreIntersectionKHR:
  case SpvOpTerminateRayKHR:
    return IN_ANY_HIT;
  case SpvOpTraceRayKHR:
    return IN_RAY_CASTER;
  case SpvOpExecuteCallableKHR:
    return IN_RAY_CASTER | IN_CALLABLE;
  case SpvOpReportIntersectionKHR:
    return IN_INTERSECTION;
  case SpvOpReorderThreadWithHitObjectNV:
  case SpvOpReorderThreadWithHintNV:
    return IN_RAY_GENERATION;
  case SpvOpEmitMeshTasksEXT:
    return IN_TASK;
  case SpvOpSetMeshOutputsEXT:
    return IN_MESH;
  default:
    return takes_derivatives(opcode) ? IN_FRAGMENT | IN_COMPUTE | IN_TASK | IN_MESH : 0;
  }
}

static SpirvModels models_of_storage(int64_t storage) {
  switch (storage) {
  case SpvStorageClassRayPayloadKHR:
  case SpvStorageClassHitObjectAttributeNV:
    return IN_RAY_CASTER;
  case SpvStorageClassIncomingRayPayloadKHR:
    return IN_ANY_HIT | IN_CLOSEST_HIT | IN_MISS;
  case SpvStorageClassHitAttributeKHR:
    return IN_INTERSECTION | IN_ANY_HIT | IN_CLOSEST_HIT;
  case SpvStorageClassCallableDataKHR:
    return IN_RAY_CASTER | IN_CALLABLE;
  case SpvStorageClassIncomingCallableDataKHR:
    return IN_CALLABLE;
  case SpvStorageClassShaderRecordBufferKHR:
    return IN_ANY_RAY;
  case SpvStorageClassTaskPayloadWorkgroupEXT:
    return IN_TASK | IN_MESH;
  default:
    return 0;
  }
}

// The first instruction with each limit stands for the others.
static void add_limit(SpirvFunction *function, SpirvLimit limit) {
  VEC_EACH (known, &function->limits)
    if (known->what == limit.what)
      return;
  vec_push(&function->limits, limit);
}

void spirv_note_storage_limit(const SpirvCheck *check, const Ref *ref, SpirvFunction *function) {
  int64_t storage = spirv_literal(ref_target(ref)->op, 0);
  SpirvModels models = models_of_storage(storage);
  if (models)
    add_limit(function, (SpirvLimit){.op = check->op,
                                     .span = ref->span,
                                     .what = storage_name(storage),
                                     .models = models,
                                     .versions = SPIRV_ALL_VERSIONS});
}

void spirv_note_limits(const SpirvCheck *check, SpirvFunction *function) {
  uint32_t code = check->op->code;
  SpirvLimit limit = {.op = check->op,
                      .span = check->op->name,
                      .what = check->name,
                      .models = models_of_opcode(code),
                      .versions = SPIRV_ALL_VERSIONS,
                      .needs_derivatives = takes_derivatives(code),
                      .needs_interlock = code == SpvOpBeginInvocationInterlockEXT ||
                                         code == SpvOpEndInvocationInterlockEXT};
  if (code == SpvOpControlBarrier) {
    limit.models = IN_TESSELLATION_CONTROL | IN_COMPUTE | IN_KERNEL | IN_ANY_MESH | IN_ANY_TASK;
    limit.versions = SPIRV_BEFORE(3);
  } else if (code == SpvOpStore &&
             type_storage(spirv_id(check, 0).type) == SpvStorageClassHitAttributeKHR) {
    limit.what = "a store to HitAttributeKHR";
    limit.models = IN_INTERSECTION;
  } else if (code == SpvOpLoad && type_storage(spirv_id(check, 0).type) == SpvStorageClassOutput) {
    limit.what = "a load from Output";
    limit.forbidden = IN_MESH;
  } else if (code == SpvOpImageRead) {
    SpirvType image = spirv_id(check, 0).type;
    if (type_opcode(image) == SpvOpTypeImage && spirv_literal(image.op, 0) == SpvDimSubpassData) {
      limit.what = "reading SubpassData";
      limit.models = IN_FRAGMENT;
    }
  }
  if (limit.models || limit.forbidden)
    add_limit(function, limit);
}
