#include "languages/llvm/attribute_info.h"

const AttributeInfo LLVM_ATTRIBUTE_INFO[ATTRIBUTE_COUNT] = {
#define ATTRIBUTE_ROW(id, spelling, places) {spelling, places},
    LLVM_ATTRIBUTES(ATTRIBUTE_ROW) LLVM_OLD_ATTRIBUTES(ATTRIBUTE_ROW)
#undef ATTRIBUTE_ROW
};
