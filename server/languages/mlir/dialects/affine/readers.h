// The readers that affine.c lists.
#pragma once

#include "languages/mlir/parse/op_parser.h"

void affine_read_load(Parser *p);
void affine_read_vector_load(Parser *p);
void affine_read_store(Parser *p);
void affine_read_vector_store(Parser *p);
void affine_read_prefetch(Parser *p);
void affine_read_dma_start(Parser *p);
void affine_read_dma_wait(Parser *p);
void affine_read_apply(Parser *p);
void affine_read_extremum(Parser *p);
void affine_read_if(Parser *p);
void affine_read_for(Parser *p);
void affine_read_parallel(Parser *p);
void affine_read_linearize(Parser *p);
void affine_read_delinearize(Parser *p);
