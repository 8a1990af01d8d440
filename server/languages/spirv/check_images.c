// That image instructions get an image, a sampled image and coordinates where they need one.

#include "languages/spirv/checks.h"

static void require_image(const SpirvCheck *check, SpirvId id, uint32_t opcode) {
  if (type_is_not(id.type, opcode))
    spirv_reject_type(check, id, opcode == SpvOpTypeImage ? "an image" : "a sampled image");
}

static void check_access(const SpirvCheck *check, uint32_t image_opcode) {
  SpirvId coordinate = spirv_id(check, 1);
  SpirvType scalar = spirv_shape(check, coordinate.type).scalar;
  require_image(check, spirv_id(check, 0), image_opcode);
  if (type_is_not(scalar, SpvOpTypeFloat) && type_is_not(scalar, SpvOpTypeInt))
    spirv_reject_type(check, coordinate, "coordinates that are numbers");
}

static void check_combination(const SpirvCheck *check) {
  require_image(check, check->result, SpvOpTypeSampledImage);
  require_image(check, spirv_id(check, 0), SpvOpTypeImage);
  if (type_is_not(spirv_id(check, 1).type, SpvOpTypeSampler))
    spirv_reject_type(check, spirv_id(check, 1), "a sampler");
}

void spirv_check_image(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  if (code == SpvOpSampledImage) {
    check_combination(check);
  } else if (code == SpvOpImage) {
    require_image(check, check->result, SpvOpTypeImage);
    require_image(check, spirv_id(check, 0), SpvOpTypeSampledImage);
  } else if (code == SpvOpImageFetch || code == SpvOpImageRead || code == SpvOpImageWrite) {
    check_access(check, SpvOpTypeImage);
  } else if ((code >= SpvOpImageSampleImplicitLod && code <= SpvOpImageDrefGather) ||
             code == SpvOpImageQueryLod) {
    check_access(check, SpvOpTypeSampledImage);
  } else if (code >= SpvOpImageQueryFormat && code <= SpvOpImageQuerySamples) {
    require_image(check, spirv_id(check, 0), SpvOpTypeImage);
  }
}
