// Finds things by name in the description of an operation or a dialect.
#include "base/vec.h"
#include "languages/mlir/registry/registry.h"

const EnumCase *enum_case_named(const EnumInfo *enumeration, Str name) {
  EACH (item, enumeration->cases, enumeration->case_count)
    if (str_equal(item->name, name))
      return item;
  return NULL;
}

uint32_t op_info_part_count(const OpInfo *info, PartKind kind) {
  const uint32_t counts[] = {info->operand_count, info->result_count, info->attribute_count,
                             info->region_count, info->successor_count};
  return counts[kind];
}

const ValueInfo *op_info_value(const OpInfo *info, Part part) {
  return part.kind == PART_OPERAND  ? &info->operands[part.index]
         : part.kind == PART_RESULT ? &info->results[part.index]
                                    : NULL;
}

Str op_info_part_name(const OpInfo *info, Part part) {
  switch (part.kind) {
  case PART_OPERAND:
    return info->operands[part.index].name;
  case PART_RESULT:
    return info->results[part.index].name;
  case PART_ATTRIBUTE:
    return info->attributes[part.index].name;
  case PART_REGION:
    return info->regions[part.index].name;
  default:
    return info->successors[part.index].name;
  }
}

int op_info_find(const OpInfo *info, PartKind kind, Str name) {
  uint32_t count = op_info_part_count(info, kind);
  for (uint32_t i = 0; i < count; i++)
    if (str_equal(op_info_part_name(info, (Part){kind, i}), name))
      return (int)i;
  return -1;
}

bool op_info_part(const OpInfo *info, Str name, Part *part) {
  for (PartKind kind = PART_OPERAND; name.size && kind <= PART_SUCCESSOR; kind++) {
    int index = op_info_find(info, kind, name);
    if (index >= 0) {
      *part = (Part){kind, index};
      return true;
    }
  }
  return false;
}

const OpInfo *dialect_nearest_op(const DialectInfo *dialect, Str name) {
  size_t own_size = name.size > dialect->name.size ? name.size - dialect->name.size : 0;
  unsigned limit = own_size > 9 ? 3 : own_size > 4 ? 2 : 1;
  const OpInfo *nearest = NULL;
  EACH (op, dialect->ops, dialect->op_count) {
    unsigned distance = str_distance(op->name, name, limit);
    if (distance < limit || (distance == limit && !nearest)) {
      nearest = op;
      limit = distance;
    }
  }
  return nearest;
}

bool op_info_has_cpp_syntax(const OpInfo *info) {
  return !info->format || strstr(info->format_text, "custom<");
}

static bool has_directive_not_in_c(const FormatElement *element) {
  if (element->kind == FORMAT_CUSTOM)
    return !element->directive;
  EACH (child, element->children, element->child_count)
    if (has_directive_not_in_c(child))
      return true;
  return false;
}

bool op_info_has_doubtful_format(const OpInfo *info) {
  if (info->origin == ORIGIN_PROJECT)
    return true;
  return info->format && !info->hooks.read &&
         (info->traits & TRAIT_CUSTOM_TERMS || has_directive_not_in_c(info->format));
}
