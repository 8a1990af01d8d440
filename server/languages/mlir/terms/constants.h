// Numbers and arrays of them, each checked against its type. `type` is NULL if the text is to give
// it.
#pragma once

#include "languages/mlir/terms/parser.h"

const Term *parse_number(Parser *p, const Term *type);
// These start behind their keyword.
const Term *parse_dense(Parser *p, const Term *type);
const Term *parse_sparse(Parser *p, const Term *type);
const Term *parse_resource(Parser *p, const Term *type);
const Term *parse_dense_array(Parser *p);
