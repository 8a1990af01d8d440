// The `rocdl` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/dialects.h"

// The one type is that of the data, which is the result or else the first operand.
static void read_buffer_access(Parser *p) {
  Operands operands = op_operands(p, ALL_GROUPS);
  const Term *type = read_colon_type(p);
  if (op_info(p)->result_count)
    op_set_result(p, 0, type);
  else if (operands.count)
    op_set_type(p, (Operands){operands.first, 1}, type);
}

static const OpHooks OPS[] = {
    {"rocdl.raw.buffer.load rocdl.raw.buffer.store rocdl.raw.buffer.atomic.fadd "
     "rocdl.raw.buffer.atomic.fmax rocdl.raw.buffer.atomic.smax rocdl.raw.buffer.atomic.umin",
     .read = read_buffer_access},
    {0},
};

const DialectHooks ROCDL_HOOKS = {"rocdl", OPS, NULL};
