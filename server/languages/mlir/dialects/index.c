// The `index` dialect.
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

static const OpHooks OPS[] = {
    {"index.casts index.castu", .check = check_index_cast},
    {0},
};

const DialectHooks INDEX_HOOKS = {"index", OPS, NULL};
