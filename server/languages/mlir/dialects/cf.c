// The `cf` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

static const OpHooks OPS[] = {
    {"cf.cond_br", .check = check_branch},
    {"cf.switch", .check = check_switch},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"SwitchOpCases", 8, read_default_and_cases},
    {0},
};

const DialectHooks CF_HOOKS = {"cf", OPS, DIRECTIVES};
