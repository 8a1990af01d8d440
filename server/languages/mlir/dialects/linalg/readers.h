// The readers that linalg.c lists.
#pragma once

#include "languages/mlir/parse/op_parser.h"

void linalg_read_named(Parser *p);
void linalg_read_contract(Parser *p);
void linalg_read_elementwise(Parser *p);
void linalg_read_generic(Parser *p);
void linalg_read_map(Parser *p);
void linalg_read_reduce(Parser *p);
void linalg_read_transpose(Parser *p);
void linalg_read_broadcast(Parser *p);
void linalg_read_packing(Parser *p);
void linalg_read_yield(Parser *p);
