// What the next token may start, in a format.

#include "languages/mlir/parse/format.h"

static Start start_if(bool starts, bool may_be_empty) {
  return starts ? STARTS : may_be_empty ? MAY_BE_EMPTY : DOES_NOT_START;
}

static Start start_of_sequence(Parser *p, const FormatElement *elements, uint32_t count) {
  Start start = MAY_BE_EMPTY;
  for (uint32_t i = 0; i < count && start == MAY_BE_EMPTY; i++)
    start = format_start(p, &elements[i]);
  return start;
}

// Of branches or clauses, none of which need be there.
static Start start_of_any(Parser *p, const FormatElement *element) {
  EACH (child, element->children, element->child_count)
    if (format_start(p, child) == STARTS)
      return STARTS;
  return MAY_BE_EMPTY;
}

static Start start_of_variable(Parser *p, Part part) {
  const OpInfo *info = p->op->info;
  switch (part.kind) {
  case PART_OPERAND:
    return start_if(at(p, TOKEN_VALUE), info->operands[part.index].arity != ARITY_ONE);
  case PART_ATTRIBUTE:
    return start_if(at_declared_attribute(p, &info->attributes[part.index]),
                    info->attributes[part.index].optional);
  case PART_REGION:
    return start_if(at_region(p), info->regions[part.index].variadic);
  default:
    return start_if(at(p, TOKEN_BLOCK), false);
  }
}

Start format_start(Parser *p, const FormatElement *element) {
  switch (element->kind) {
  case FORMAT_LITERAL:
    return start_if(at_literal(p, element->text), false);
  case FORMAT_VARIABLE:
    return start_of_variable(p, element->part);
  case FORMAT_ATTR_DICT:
    return start_if(at_dictionary(p), true);
  case FORMAT_ATTR_DICT_WITH_KEYWORD:
    return start_if(at_word(p, "attributes"), true);
  case FORMAT_PROP_DICT:
    return start_if(at(p, '<'), true);
  case FORMAT_OPERANDS:
    return start_if(at(p, TOKEN_VALUE), true);
  case FORMAT_REGIONS:
    return start_if(at_region(p), true);
  case FORMAT_SUCCESSORS:
    return start_if(at(p, TOKEN_BLOCK), true);
  case FORMAT_FUNCTIONAL_TYPE:
    return start_if(at(p, '('), false);
  case FORMAT_TYPE:
  case FORMAT_SAME_TYPE:
  case FORMAT_SAME_TYPES:
    return start_if(at_type(p), false);
  case FORMAT_TIED:
    return start_if(at_type(p) || at(p, TOKEN_VALUE), false);
  case FORMAT_SEQUENCE:
    return start_of_sequence(p, element->children, element->child_count);
  case FORMAT_OPTIONAL:
  case FORMAT_OILIST:
  case FORMAT_REPEAT:
    return start_of_any(p, element);
  case FORMAT_CUSTOM:
    return element->expansion ? format_start(p, element->expansion) : MAY_BE_EMPTY;
  default:
    return MAY_BE_EMPTY;
  }
}

// Whether `target` is inside `element`. If so, `*start` is about what follows it there.
static bool find_follower(Parser *p, const FormatElement *element, const FormatElement *target,
                          Start *start) {
  if (element == target) {
    *start = MAY_BE_EMPTY;
    return true;
  }
  if (element->kind == FORMAT_CUSTOM)
    return element->expansion && find_follower(p, element->expansion, target, start);
  for (uint32_t i = 0; i < element->child_count; i++) {
    const FormatElement *child = &element->children[i];
    if (!find_follower(p, child, target, start))
      continue;
    if (element->kind == FORMAT_OPTIONAL && *start == DOES_NOT_START && child->children == target)
      *start = MAY_BE_EMPTY; // the whole group is absent if its first element is
    if (*start != MAY_BE_EMPTY)
      return true;
    if (element->kind == FORMAT_SEQUENCE)
      *start = start_of_sequence(p, child + 1, element->child_count - i - 1);
    else if (element->kind == FORMAT_OILIST)
      *start = start_of_any(p, element);
    else if (element->kind == FORMAT_REPEAT)
      *start = start_if(at(p, ','), true);
    return true;
  }
  return false;
}

bool at_format_follower(Parser *p, const FormatElement *element) {
  Start start = MAY_BE_EMPTY;
  find_follower(p, p->op->info->format, element, &start);
  return start == STARTS;
}
