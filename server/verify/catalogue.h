// Every diagnostic code. The codes are stable, and docs/diagnostics.md explains each.
#pragma once

#include "ir/diagnostic.h"

// clang-format off
#define DIAGNOSTIC_CATALOGUE(X) \
  X(SYNTAX,               "syntax",               ERROR,   0) \
  X(OPERATION_SYNTAX,     "operation-syntax",     ERROR,   DIAGNOSTIC_VERSIONED) \
  X(UNCLOSED_REGION,      "unclosed-region",      ERROR,   0) \
  X(UNOPENED_REGION,      "unopened-region",      ERROR,   0) \
  X(LIMIT,                "limit",                ERROR,   0) \
  X(UNKNOWN_OPERATION,    "unknown-operation",    WARNING, 0) \
  X(MISTYPED_OPERATION,   "unknown-operation",    ERROR,   0) \
  X(UNDEFINED_VALUE,      "undefined-value",      ERROR,   0) \
  X(UNDEFINED_BLOCK,      "undefined-block",      ERROR,   0) \
  X(UNDEFINED_SYMBOL,     "undefined-symbol",     ERROR,   0) \
  X(UNDEFINED_ALIAS,      "undefined-alias",      ERROR,   0) \
  X(REDEFINED_VALUE,      "redefined-value",      ERROR,   0) \
  X(REDEFINED_BLOCK,      "redefined-block",      ERROR,   0) \
  X(REDEFINED_SYMBOL,     "redefined-symbol",     ERROR,   0) \
  X(REDEFINED_ALIAS,      "redefined-alias",      ERROR,   0) \
  X(WRONG_KIND,           "wrong-kind",           ERROR,   0) \
  X(FORWARD_REFERENCE,    "forward-reference",    ERROR,   0) \
  X(RESULT_NUMBER,        "result-number",        ERROR,   0) \
  X(NUMBERING,            "numbering",            ERROR,   0) \
  X(DOMINANCE,            "dominance",            ERROR,   0) \
  X(ISOLATION,            "isolation",            ERROR,   0) \
  X(BRANCH_TO_ENTRY,      "branch-to-entry",      ERROR,   0) \
  X(MISSING_TERMINATOR,   "missing-terminator",   ERROR,   0) \
  X(MISPLACED_TERMINATOR, "misplaced-terminator", ERROR,   0) \
  X(SUCCESSOR_ARGUMENTS,  "successor-arguments",  ERROR,   0) \
  X(PHI_POSITION,         "phi-position",         ERROR,   0) \
  X(PHI_MISSING_ENTRY,    "phi-missing-entry",    ERROR,   0) \
  X(PHI_ENTRY,            "phi-entry",            ERROR,   0) \
  X(TYPE_MISMATCH,        "type-mismatch",        ERROR,   0) \
  X(ENTRY_ARGUMENTS,      "entry-arguments",      ERROR,   0) \
  X(CALL_SIGNATURE,       "call-signature",       ERROR,   0) \
  X(RETURN_MISMATCH,      "return-mismatch",      ERROR,   0) \
  X(ARITY,                "arity",                ERROR,   DIAGNOSTIC_VERSIONED) \
  X(TYPE_CONSTRAINT,      "type-constraint",      ERROR,   DIAGNOSTIC_VERSIONED) \
  X(ATTRIBUTE,            "attribute",            ERROR,   DIAGNOSTIC_VERSIONED) \
  X(INVALID_TYPE,         "invalid-type",         ERROR,   0) \
  X(INVALID_CONSTANT,     "invalid-constant",     ERROR,   0) \
  X(PLACEMENT,            "placement",            ERROR,   DIAGNOSTIC_VERSIONED) \
  X(OPERATION_RULE,       "operation-rule",       ERROR,   DIAGNOSTIC_VERSIONED) \
  X(METADATA,             "metadata",             ERROR,   0) \
  X(DEBUG_INFO,           "debug-info",           WARNING, 0) \
  X(UNKNOWN_NAME,         "unknown-name",         WARNING, 0) \
  X(MISSING_CAPABILITY,   "missing-capability",   ERROR,   0) \
  X(VERSION,              "version",              ERROR,   0) \
  X(ENTRY_POINT,          "entry-point",          ERROR,   0) \
  X(UNSTRUCTURED_FLOW,    "unstructured-flow",    ERROR,   0) \
  X(NEVER_STORED,         "never-stored",         WARNING, 0) \
  X(TRIVIAL_PHI,          "trivial-phi",          HINT,    0) \
  X(UNREACHABLE_BLOCK,    "unreachable-block",    HINT,    DIAGNOSTIC_FADES) \
  X(UNUSED_RESULT,        "unused-result",        HINT,    DIAGNOSTIC_FADES) \
  X(LIT_MISSPELT,           "lit-misspelt-directive", WARNING, 0) \
  X(LIT_MISSING_COLON,      "lit-missing-colon",      WARNING, 0) \
  X(LIT_UNDEFINED_VARIABLE, "lit-undefined-variable", WARNING, 0) \
  X(LIT_NOTHING_BEFORE,     "lit-nothing-before",     WARNING, 0) \
  X(LIT_UNUSED_PREFIX,      "lit-unused-prefix",      WARNING, 0) \
  X(LIT_REGEX,              "lit-regex",              WARNING, 0) \
  X(LIT_PATTERN,            "lit-pattern",            WARNING, 0) \
  X(LIT_FAILURE,            "lit-failure",            ERROR,   0) \
  X(EXTERNAL,             "external",             ERROR,   0)
// clang-format on

#define DECLARE_DIAGNOSTIC(name, code, severity, flags) extern const DiagnosticKind DIAG_##name[1];
DIAGNOSTIC_CATALOGUE(DECLARE_DIAGNOSTIC)
#undef DECLARE_DIAGNOSTIC

// The first kind with that code, or NULL.
const DiagnosticKind *diagnostic_with_code(const char *code);
