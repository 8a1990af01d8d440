// Qualcomm's textures for weights, block matching and tiles, which only certain instructions take.

#include "languages/spirv/module/module.h"

enum { IMAGE_PART, SAMPLER_PART };

// The pointer that the image or the sampler of `id` was loaded through, if that can be seen.
static SpirvId origin_of(const SpirvCheck *check, SpirvId id, uint32_t part) {
  if (id_opcode(id) == SpvOpSampledImage) {
    SpirvCheck combination = spirv_check_of(check, id.def->op);
    id = spirv_id(&combination, part);
  }
  if (id_opcode(id) != SpvOpLoad)
    return (SpirvId){0};
  SpirvCheck load = spirv_check_of(check, id.def->op);
  return spirv_id(&load, 0);
}

static bool has_decoration(const SpirvCheck *check, SpirvId id, uint32_t decoration) {
  return id.def && spirv_is_decorated(check->module, id.def->op, decoration);
}

static void require_decoration(const SpirvCheck *check, uint32_t operand, uint32_t part,
                               uint32_t decoration) {
  SpirvId id = spirv_id(check, operand);
  SpirvId origin = origin_of(check, id, part);
  if (origin.def && !has_decoration(check, origin, decoration))
    spirv_report(check, DIAG_ATTRIBUTE, id.ref->span,
                 "the %s of %s is loaded from '%s', which needs the decoration %s",
                 part == IMAGE_PART ? "image" : "sampler", spirv_id_text(check, id),
                 check_text(check->checker, origin.def->op, origin.def->span),
                 spirv_enumerant_name(SPIRV_KIND_Decoration, decoration));
}

static void check_block_match(const SpirvCheck *check, bool has_window) {
  static const uint32_t TARGET_AND_REFERENCE[] = {0, 2};
  EACH (operand, TARGET_AND_REFERENCE + 0, COUNT_OF(TARGET_AND_REFERENCE)) {
    require_decoration(check, *operand, IMAGE_PART, SpvDecorationBlockMatchTextureQCOM);
    if (has_window)
      require_decoration(check, *operand, SAMPLER_PART, SpvDecorationBlockMatchSamplerQCOM);
  }
}

static void check_ordinary_use(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  SpirvId image = spirv_id(check, 0);
  SpirvId origin = origin_of(check, image, IMAGE_PART);
  if (has_decoration(check, origin, SpvDecorationWeightTextureQCOM) ||
      has_decoration(check, origin, SpvDecorationBlockMatchTextureQCOM))
    spirv_report(check, DIAG_OPERATION_RULE, image.ref->span,
                 "%s is a texture for weights or block matching, which %s cannot read",
                 spirv_id_text(check, image), check->name);
  if (code >= SpvOpImageQueryFormat && code <= SpvOpImageQuerySamples &&
      type_storage(origin.type) == SpvStorageClassTileAttachmentQCOM)
    spirv_report(check, DIAG_OPERATION_RULE, image.ref->span,
                 "a tile attachment cannot be queried");
}

static bool is_ordinary_use(uint32_t code) {
  return (code >= SpvOpImageSampleImplicitLod && code <= SpvOpImageQuerySamples &&
          code != SpvOpImage) ||
         (code >= SpvOpImageSparseSampleImplicitLod && code <= SpvOpImageSparseDrefGather);
}

void spirv_check_image_processing(const SpirvCheck *check) {
  enum { WEIGHTS = 2 };
  switch (check->op->code) {
  case SpvOpImageSampleWeightedQCOM:
    require_decoration(check, WEIGHTS, IMAGE_PART, SpvDecorationWeightTextureQCOM);
    break;
  case SpvOpImageBlockMatchSSDQCOM:
  case SpvOpImageBlockMatchSADQCOM:
  case SpvOpImageBlockMatchGatherSSDQCOM:
  case SpvOpImageBlockMatchGatherSADQCOM:
    check_block_match(check, false);
    break;
  case SpvOpImageBlockMatchWindowSSDQCOM:
  case SpvOpImageBlockMatchWindowSADQCOM:
    check_block_match(check, true);
    break;
  default:
    if (is_ordinary_use(check->op->code))
      check_ordinary_use(check);
  }
}
