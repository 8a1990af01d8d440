// Images: their declarations, and the coordinates, texels and operands of their instructions.

#include "languages/spirv/module/module.h"

#define OPERAND(name) SpvImageOperands##name

// The numbers of an OpTypeImage.
enum { DIM_AT, DEPTH_AT, ARRAYED_AT, MULTISAMPLED_AT, SAMPLED_AT, FORMAT_AT, ACCESS_AT };
enum { WITH_SAMPLER = 1, FOR_STORAGE = 2, UNKNOWN_FORMAT = 0 };

// What an instruction does.
enum {
  IMPLICIT_LOD = 1 << 0,
  EXPLICIT_LOD = 1 << 1,
  DREF = 1 << 2,
  PROJECTS = 1 << 3,
  GATHERS = 1 << 4,
  FETCHES = 1 << 5,
  READS = 1 << 6,
  WRITES = 1 << 7,
  SPARSE = 1 << 8,

  SAMPLES = IMPLICIT_LOD | EXPLICIT_LOD,
  ADDRESSES_TEXEL = FETCHES | READS | WRITES,
};

static unsigned access_of(uint32_t opcode) {
  // The sparse instructions come in the same order, up to OpImageSparseDrefGather.
  static const unsigned ACCESSES[] = {IMPLICIT_LOD,
                                      EXPLICIT_LOD,
                                      IMPLICIT_LOD | DREF,
                                      EXPLICIT_LOD | DREF,
                                      IMPLICIT_LOD | PROJECTS,
                                      EXPLICIT_LOD | PROJECTS,
                                      IMPLICIT_LOD | PROJECTS | DREF,
                                      EXPLICIT_LOD | PROJECTS | DREF,
                                      FETCHES,
                                      GATHERS,
                                      GATHERS | DREF,
                                      READS,
                                      WRITES};
  if (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageWrite)
    return ACCESSES[opcode - SpvOpImageSampleImplicitLod];
  if (opcode >= SpvOpImageSparseSampleImplicitLod && opcode <= SpvOpImageSparseDrefGather)
    return ACCESSES[opcode - SpvOpImageSparseSampleImplicitLod] | SPARSE;
  return opcode == SpvOpImageSparseRead ? READS | SPARSE : 0;
}

SpirvImage spirv_image(const SpirvCheck *check, SpirvType type) {
  if (type_opcode(type) == SpvOpTypeSampledImage)
    type = spirv_type_part(check, type, 0);
  if (type_opcode(type) != SpvOpTypeImage)
    return (SpirvImage){0};
  return (SpirvImage){.op = type.op,
                      .texel = spirv_type_part(check, type, 0),
                      .dim = spirv_literal(type.op, DIM_AT),
                      .sampled = spirv_literal(type.op, SAMPLED_AT),
                      .arrayed = spirv_literal(type.op, ARRAYED_AT) == 1,
                      .multisampled = spirv_literal(type.op, MULTISAMPLED_AT) == 1};
}

static const char *dim_name(SpirvImage image) {
  return spirv_enumerant_name(SPIRV_KIND_Dim, image.dim);
}

static bool has_levels(SpirvImage image) {
  return image.dim <= SpvDimCube && !image.multisampled;
}

// How many coordinates address one layer.
static int64_t plane_size(SpirvImage image) {
  if (image.dim == SpvDim1D || image.dim == SpvDimBuffer)
    return 1;
  return image.dim == SpvDim3D || image.dim == SpvDimCube ? 3 : 2;
}

static void check_image_declaration(const SpirvCheck *check) {
  static const struct {
    uint32_t at, most;
    const char *name;
  } RANGES[] = {{DEPTH_AT, 2, "Depth"},
                {ARRAYED_AT, 1, "Arrayed"},
                {MULTISAMPLED_AT, 1, "MS"},
                {SAMPLED_AT, 2, "Sampled"}};
  const Op *op = check->op;
  SpirvImage image = spirv_image(check, (SpirvType){op->defs->type, op});
  EACH (range, RANGES + 0, COUNT_OF(RANGES))
    if (spirv_literal(op, range->at) > range->most)
      spirv_report(check, DIAG_INVALID_TYPE, spirv_literal_span(op, range->at), "%s is at most %u",
                   range->name, range->most);
  if (image.dim == SpvDimSubpassData || image.dim == SpvDimTileImageDataEXT) {
    if (image.sampled != FOR_STORAGE || spirv_literal(op, FORMAT_AT) != UNKNOWN_FORMAT)
      spirv_report(check, DIAG_INVALID_TYPE, spirv_literal_span(op, DIM_AT),
                   "%s needs Sampled 2 and the format Unknown", dim_name(image));
  } else if (image.multisampled && image.sampled == FOR_STORAGE) {
    SPIRV_REQUIRE(check, spirv_literal_span(op, MULTISAMPLED_AT), "a multisampled storage image",
                  SpvCapabilityStorageImageMultisample);
  }
  if (type_opcode(image.texel) == SpvOpTypeInt && type_width(image.texel) == 64)
    SPIRV_REQUIRE(check, op->refs->span, "an image of 64-bit integers", SpvCapabilityInt64ImageEXT);
}

void spirv_check_image_type(const SpirvCheck *check) {
  if (check->op->code == SpvOpTypeImage) {
    check_image_declaration(check);
    return;
  }
  SpirvId operand = spirv_id(check, 0);
  SpirvImage image = spirv_image(check, operand.type);
  if (image.op && image.sampled == FOR_STORAGE)
    spirv_reject_type(check, operand, "an image whose Sampled operand is 0 or 1");
  if (image.op && image.dim == SpvDimBuffer)
    spirv_report_in(check, SPIRV_SINCE(6), DIAG_VERSION, operand.ref->span,
                    "from SPIR-V 1.6 on, a Buffer image cannot have a sampler");
}

// Reports unless `id` has from `least` to `most` components of the scalar type `opcode`.
static void require_components(const SpirvCheck *check, SpirvId id, uint32_t opcode, int64_t least,
                               int64_t most) {
  SpirvShape shape = spirv_shape(check, id.type);
  if (!type_is_core(shape.scalar) ||
      (type_opcode(shape.scalar) == opcode && shape.count >= least && shape.count <= most))
    return;
  spirv_reject_type(check, id,
                    arena_format(&check_terms(check->checker)->arena, "%s%lld %s component%s",
                                 least < most ? "at least " : "", (long long)least,
                                 opcode == SpvOpTypeInt ? "integer" : "float",
                                 least == 1 ? "" : "s"));
}

static void reject_operand(const SpirvCheck *check, int64_t operand, const char *wanted) {
  spirv_report(check, DIAG_OPERATION_RULE, spirv_literal_span(check->op, 0), "%s is only for %s",
               spirv_enumerant_name(SPIRV_KIND_ImageOperands, operand), wanted);
}

static bool allows_lod(const SpirvCheck *check, unsigned access) {
  if (access & (READS | WRITES))
    return spirv_declares(check->module, SpvCapabilityImageReadWriteLodAMD);
  return access & (EXPLICIT_LOD | FETCHES) ||
         (access & GATHERS && spirv_declares(check->module, SpvCapabilityImageGatherBiasLodAMD));
}

// What the image operand is for if it does not fit here, else NULL.
static const char *unfit_operand(const SpirvCheck *check, SpirvImage image, unsigned access,
                                 int64_t operand) {
  int64_t mask = spirv_literal(check->op, 0);
  bool is_level = operand & (OPERAND(Bias) | OPERAND(Lod) | OPERAND(MinLod));
  if (is_level && !has_levels(image))
    return "an image with levels of detail";
  switch (operand) {
  case OPERAND(Bias):
    return access & IMPLICIT_LOD || (access & GATHERS && allows_lod(check, access))
               ? NULL
               : "ImplicitLod instructions";
  case OPERAND(Lod):
    return allows_lod(check, access) && !(mask & OPERAND(Grad))
               ? NULL
               : "ExplicitLod instructions and fetches, without Grad";
  case OPERAND(Grad):
    return access & EXPLICIT_LOD ? NULL : "ExplicitLod instructions";
  case OPERAND(ConstOffset):
  case OPERAND(Offset):
    return image.dim == SpvDimCube ? "images other than cubes" : NULL;
  case OPERAND(ConstOffsets):
    return access & GATHERS && image.dim != SpvDimCube ? NULL : "gathers, but not from cubes";
  case OPERAND(Sample):
    return access & ADDRESSES_TEXEL && image.multisampled
               ? NULL
               : "fetches, reads and writes of a multisampled image";
  case OPERAND(MinLod):
    return access & IMPLICIT_LOD || mask & OPERAND(Grad) ? NULL
                                                         : "ImplicitLod instructions, or with Grad";
  case OPERAND(MakeTexelAvailable):
    return access & WRITES && mask & OPERAND(NonPrivateTexel) ? NULL
                                                              : "a write with NonPrivateTexel";
  case OPERAND(MakeTexelVisible):
    return access & READS && mask & OPERAND(NonPrivateTexel) ? NULL : "a read with NonPrivateTexel";
  case OPERAND(SignExtend):
  case OPERAND(ZeroExtend):
    return type_opcode(image.texel) == SpvOpTypeFloat ? "images of integers" : NULL;
  default:
    return NULL;
  }
}

static void check_operand_id(const SpirvCheck *check, SpirvImage image, unsigned access,
                             int64_t operand, SpirvId id) {
  int64_t plane = plane_size(image);
  if (operand == OPERAND(ConstOffset) || operand == OPERAND(ConstOffsets))
    spirv_require_constant(check, id);
  if (operand == OPERAND(Grad))
    require_components(check, id, SpvOpTypeFloat, plane, plane);
  else if (operand == OPERAND(ConstOffset) || operand == OPERAND(Offset))
    require_components(check, id, SpvOpTypeInt, plane, plane);
  else if (operand == OPERAND(Sample) || (operand == OPERAND(Lod) && access & ADDRESSES_TEXEL))
    spirv_require_scalar(check, id, SpvOpTypeInt);
  else if (operand != OPERAND(ConstOffsets))
    spirv_require_scalar(check, id, SpvOpTypeFloat);
  else if (type_is_not(id.type, SpvOpTypeArray) ||
           (spirv_element_count(check, id.type) >= 0 && spirv_element_count(check, id.type) != 4))
    spirv_reject_type(check, id, "an array of 4 offsets");
}

static void check_image_operands(const SpirvCheck *check, SpirvImage image, unsigned access) {
  int64_t mask = spirv_literal_count(check->op) ? spirv_literal(check->op, 0) : 0;
  int64_t offsets =
      mask & (OPERAND(ConstOffset) | OPERAND(Offset) | OPERAND(ConstOffsets) | OPERAND(Offsets));
  if (image.multisampled && !(mask & OPERAND(Sample)))
    spirv_report(check, DIAG_OPERATION_RULE, check->op->name,
                 "a multisampled image needs the image operand Sample");
  if (offsets & (offsets - 1))
    spirv_report(check, DIAG_OPERATION_RULE, spirv_literal_span(check->op, 0),
                 "there can be only one kind of offset");
  uint32_t next_id = access & (DREF | GATHERS | WRITES) ? 3 : 2;
  for (int64_t operand = 1; operand <= mask && operand <= OPERAND(ZeroExtend); operand <<= 1) {
    if (!(mask & operand))
      continue;
    const char *wanted = unfit_operand(check, image, access, operand);
    if (wanted)
      reject_operand(check, operand, wanted);
    if (operand <= OPERAND(MinLod))
      check_operand_id(check, image, access, operand, spirv_id(check, next_id++));
    if (operand == OPERAND(Grad))
      check_operand_id(check, image, access, operand, spirv_id(check, next_id++));
  }
}

static bool is_origin(const SpirvCheck *check, SpirvId coordinate) {
  if (id_opcode(coordinate) != SpvOpConstantComposite)
    return id_opcode(coordinate) == SpvOpConstantNull;
  SpirvCheck composite = spirv_check_of(check, coordinate.def->op);
  return spirv_constant_index(spirv_id(&composite, 0).def) <= 0 &&
         spirv_constant_index(spirv_id(&composite, 1).def) <= 0;
}

static void check_coordinate(const SpirvCheck *check, SpirvImage image, unsigned access) {
  SpirvId coordinate = spirv_id(check, 1);
  int64_t count = plane_size(image) + (image.arrayed ? 1 : 0) + (access & PROJECTS ? 1 : 0);
  // The third coordinate of a texel in a cube counts both faces and layers.
  if (image.dim == SpvDimCube && access & (READS | WRITES))
    count = 3;
  uint32_t scalar = access & ADDRESSES_TEXEL ? SpvOpTypeInt : SpvOpTypeFloat;
  if (access & EXPLICIT_LOD && spirv_declares(check->module, SpvCapabilityKernel))
    scalar = type_opcode(spirv_shape(check, coordinate.type).scalar);
  require_components(check, coordinate, scalar, count, INT64_MAX);
  if (image.dim == SpvDimSubpassData && !is_origin(check, coordinate))
    spirv_reject_id(check, coordinate, "the constant (0, 0), for SubpassData,");
}

static void check_texel(const SpirvCheck *check, SpirvImage image, unsigned access) {
  SpirvId texel = access & WRITES ? spirv_id(check, 2) : check->result;
  SpirvType type = texel.type;
  if (access & SPARSE) {
    if (type_opcode(type) != SpvOpTypeStruct || type_part_count(type) != 2 ||
        type_is_not(spirv_type_part(check, type, 0), SpvOpTypeInt))
      spirv_reject_type(check, texel, "a struct of an integer and a texel");
    type = spirv_type_part(check, type, 1);
  }
  SpirvShape shape = spirv_shape(check, type);
  if (!type_is_core(shape.scalar))
    return;
  bool is_depth = access & DREF && !(access & GATHERS);
  if (!type_is_number(shape.scalar) ||
      (!(access & (READS | WRITES)) && shape.count != (is_depth ? 1 : 4)))
    spirv_reject_type(check, texel, is_depth ? "a texel of one number" : "a texel of 4 numbers");
  if (type_opcode(image.texel) != SpvOpTypeVoid && types_differ(shape.scalar, image.texel))
    spirv_reject_type(check, texel,
                      arena_format(&check_terms(check->checker)->arena,
                                   "components of the image's type, %s",
                                   spirv_show(check, image.texel)));
  int64_t mask = spirv_literal_count(check->op) ? spirv_literal(check->op, 0) : 0;
  if (mask & OPERAND(ZeroExtend) && !(access & WRITES) && type_is_signed(shape.scalar))
    reject_operand(check, OPERAND(ZeroExtend), "a result of unsigned integers");
}

// What the image would have to be if it does not fit the instruction, else NULL.
static const char *unfit_image(SpirvImage image, unsigned access) {
  if (access & (SAMPLES | GATHERS) && image.multisampled)
    return "an image that is not multisampled";
  if (access & PROJECTS && (image.arrayed || image.dim == SpvDimCube || image.dim > SpvDimRect))
    return "a 1D, 2D, 3D or Rect image that is not arrayed";
  if (access & GATHERS && image.dim != SpvDim2D && image.dim != SpvDimCube &&
      image.dim != SpvDimRect)
    return "a 2D, Cube or Rect image";
  if (access & FETCHES && (image.dim == SpvDimCube || image.sampled != WITH_SAMPLER))
    return "an image whose Sampled operand is 1, and no cube";
  if (access & (READS | WRITES) && image.sampled == WITH_SAMPLER)
    return "an image whose Sampled operand is 0 or 2";
  if (access & (WRITES | SPARSE) && image.dim == SpvDimSubpassData)
    return "an image other than SubpassData";
  return NULL;
}

static void check_storage_access(const SpirvCheck *check, SpirvImage image) {
  Span span = check->op->name;
  if (image.dim == SpvDim1D)
    SPIRV_REQUIRE(check, span, "a 1D storage image", SpvCapabilityImage1D);
  else if (image.dim == SpvDimRect)
    SPIRV_REQUIRE(check, span, "a Rect storage image", SpvCapabilityImageRect);
  else if (image.dim == SpvDimBuffer)
    SPIRV_REQUIRE(check, span, "a Buffer storage image", SpvCapabilityImageBuffer);
  else if (image.dim == SpvDimCube && image.arrayed)
    SPIRV_REQUIRE(check, span, "a storage image of cubes", SpvCapabilityImageCubeArray);
  if (image.multisampled && image.arrayed)
    SPIRV_REQUIRE(check, span, "a multisampled array for storage", SpvCapabilityImageMSArray);
}

static void check_access(const SpirvCheck *check, unsigned access) {
  SpirvId operand = spirv_id(check, 0);
  SpirvImage image = spirv_image(check, operand.type);
  if (!image.op)
    return;
  const char *wanted = unfit_image(image, access);
  if (wanted)
    spirv_reject_type(check, operand, wanted);
  if (access & (READS | WRITES) && image.sampled == FOR_STORAGE)
    check_storage_access(check, image);
  check_texel(check, image, access);
  check_coordinate(check, image, access);
  if (access & (DREF | GATHERS))
    spirv_require_scalar(check, spirv_id(check, 2), access & DREF ? SpvOpTypeFloat : SpvOpTypeInt);
  check_image_operands(check, image, access);
}

static void check_query(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  SpirvId operand = spirv_id(check, 0);
  SpirvImage image = spirv_image(check, operand.type);
  if (!image.op)
    return;
  int64_t count = 1;
  if (code == SpvOpImageQuerySize || code == SpvOpImageQuerySizeLod)
    count = (image.dim == SpvDimCube ? 2 : plane_size(image)) + (image.arrayed ? 1 : 0);
  if (code == SpvOpImageQueryLod)
    require_components(check, check->result, SpvOpTypeFloat, 2, 2);
  else
    require_components(check, check->result, SpvOpTypeInt, count, count);
  if ((code == SpvOpImageQuerySizeLod && !has_levels(image)) ||
      ((code == SpvOpImageQueryLod || code == SpvOpImageQueryLevels) && image.dim > SpvDimCube))
    spirv_reject_type(check, operand, "an image with levels of detail");
  if (code == SpvOpImageQuerySize && has_levels(image) && image.sampled == WITH_SAMPLER)
    spirv_reject_type(check, operand, "an image without levels of detail; use OpImageQuerySizeLod");
  if (code == SpvOpImageQuerySamples && !image.multisampled)
    spirv_reject_type(check, operand, "a multisampled image");
  if (code == SpvOpImageQuerySizeLod)
    spirv_require_scalar(check, spirv_id(check, 1), SpvOpTypeInt);
}

static void check_combination(const SpirvCheck *check) {
  SpirvImage image = spirv_image(check, spirv_id(check, 0).type);
  SpirvImage combined = spirv_image(check, check->result.type);
  if (!image.op || !combined.op)
    return;
  bool differ = types_differ(image.texel, combined.texel);
  for (uint32_t at = DIM_AT; at <= ACCESS_AT; at++)
    if (at != DEPTH_AT && spirv_literal(image.op, at) != spirv_literal(combined.op, at))
      differ = true;
  if (differ)
    spirv_reject_type(check, spirv_id(check, 0), "the image type of its result, but for Depth");
}

static void check_texel_pointer(const SpirvCheck *check) {
  SpirvId operand = spirv_id(check, 0);
  SpirvType pointee = spirv_pointee(check, operand.type);
  SpirvImage image = spirv_image(check, pointee);
  if (type_storage(check->result.type) != SpvStorageClassImage)
    spirv_reject_type(check, check->result, "a pointer in Image");
  if (type_is_not(operand.type, SpvOpTypePointer) || type_is_not(pointee, SpvOpTypeImage))
    spirv_reject_type(check, operand, "a pointer to an image");
  if (!image.op)
    return;
  SpirvShape texel = spirv_shape(check, spirv_pointee(check, check->result.type));
  if (!texel.is_vector && types_differ(texel.scalar, image.texel))
    spirv_reject_type(check, check->result, "a pointer to the image's sampled type");
  int64_t count = plane_size(image) + (image.arrayed && image.dim != SpvDimCube ? 1 : 0);
  require_components(check, spirv_id(check, 1), SpvOpTypeInt, count, count);
  if (!image.multisampled && spirv_constant_index(spirv_id(check, 2).def) > 0)
    spirv_report(check, DIAG_OPERATION_RULE, spirv_id(check, 2).ref->span,
                 "the image is not multisampled, so the sample must be 0");
}

// A combination of an image and a sampler is no value that a machine could keep.
static void check_sampled_image_uses(const SpirvCheck *check) {
  const Op *op = check->op;
  EACH (ref, op->refs, op->ref_count) {
    const Def *def = ref_target(ref);
    if (!def || def->op->code != SpvOpSampledImage || op_region(def->op) != op_region(op) ||
        ref->flags & REF_MARKER)
      continue;
    if (op->code == SpvOpPhi || op->code == SpvOpSelect || op->code == SpvOpReturnValue ||
        op->code == SpvOpFunctionCall)
      spirv_report(check, DIAG_OPERATION_RULE, ref->span,
                   "only an image instruction can take the result of OpSampledImage");
    else if (op_block(def->op) != op_block(op))
      spirv_report(check, DIAG_OPERATION_RULE, ref->span,
                   "the result of OpSampledImage can be used only in its own block");
  }
}

void spirv_check_image_use(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  check_sampled_image_uses(check);
  if (access_of(code))
    check_access(check, access_of(code));
  else if (code >= SpvOpImageQueryFormat && code <= SpvOpImageQuerySamples)
    check_query(check);
  else if (code == SpvOpSampledImage)
    check_combination(check);
  else if (code == SpvOpImageTexelPointer)
    check_texel_pointer(check);
  else if (code == SpvOpImage)
    spirv_require_type(check, DIAG_TYPE_MISMATCH, check->result,
                       spirv_type_part(check, spirv_id(check, 0).type, 0),
                       "the operand's image type");
}
