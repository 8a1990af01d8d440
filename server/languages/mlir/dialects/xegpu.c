// The `xegpu` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/dialects.h"

static void read_optional_offsets(Parser *p, const FormatElement *directive) {
  if (at(p, '['))
    read_dynamic_index_list(p, directive);
}

static const Directive DIRECTIVES[] = {
    {"OptionalDynamicIndexList", 2, read_optional_offsets},
    {0},
};

const DialectHooks XEGPU_HOOKS = {"xegpu", NULL, DIRECTIVES};
