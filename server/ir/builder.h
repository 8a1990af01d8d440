// What a language lowers a statement with. Lowering sees one statement and nothing else: no other
// definitions and no aliases, so that its result holds until that text changes. It runs on several
// threads at once. The builder lowers the statements of regions afterwards; a language never does.
#pragma once

#include "ir/model.h"
#include "syntax/syntax.h"

typedef struct Builder Builder;

// The text that all spans refer to. A NUL follows it. Read only inside the statement.
Str build_text(const Builder *builder);
// The context of the region that the statement stands in. Ask only when it matters: a segment model
// that asked is lowered again when its context changes.
Context build_context(Builder *builder);
// Whether that context is CONTEXT_LOG_TOP. Far fewer edits change the answer.
bool build_at_log_top(Builder *builder);
// The environment of analysis_new, such as the dialect registry. May be NULL.
const void *build_environment(const Builder *builder);
// For the terms that go into the model.
TermPool *build_terms(Builder *builder);
// Memory that lasts until the whole segment model is lowered.
Arena *build_scratch(Builder *builder);
// A place for the language to keep things in build_scratch across the statements of a segment
// model, such as a cache of parsed types. NULL at first. It must not change any result.
void **build_memo(Builder *builder);

// Starts an operation; a statement may have any number. The caller fills in span, name, flags,
// code, info and facts. The pointer holds until the next operation is started.
Op *build_op(Builder *builder);
// Adds to the operation. The pointers hold until the next call of the same function.
Def *build_def(Builder *builder, NameKind kind, Name name, Span span, const Term *type);
Ref *build_ref(Builder *builder, NameKind kind, Name name, Span span, const Term *type);
// What the operation has so far, to fill in types that are written later.
Def *build_defs(Builder *builder, uint32_t *count);
Ref *build_refs(Builder *builder, uint32_t *count);

// Adds a region to the operation. `inner` is that of one of the statement's bodies. Any other span
// is lowered as one statement, unless it is empty. A body that no operation takes is lowered as a
// REGION_OF_UNKNOWN | REGION_HEADLESS.
void build_region(Builder *builder, Span inner, uint32_t flags, Context context);
// Adds an entry argument, written in the operation's own text, to the region added last.
Def *build_parameter(Builder *builder, Name name, Span span, const Term *type);
// On a terminator of a REGION_NUMBERED, after its results: numbers the next block if it has no
// label.
void build_implicit_block(Builder *builder);

// Reports a problem of the operation.
void build_report(Builder *builder, const DiagnosticKind *kind, Span span, const char *format, ...)
    PRINTF_LIKE(4);

// To try one reading of a statement and then another. Rewinding drops all that was added since,
// though not changes to what was there.
typedef struct {
  uint32_t ops, defs, refs, regions, parameters, findings;
} BuildMark;

BuildMark build_mark(const Builder *builder);
void build_rewind(Builder *builder, BuildMark mark);
