// Reads the linkage, visibility and storage class of a global, and holds them to each other.

#include "languages/llvm/parser.h"

// Of the qualifiers from `first` to `last`, reads one if it is there.
static Qualifier read_qualifier(Parser *p, Qualifier first, Qualifier last, Span *span) {
  Qualifier qualifier = p->token.value;
  if (p->token.word_class != WORD_QUALIFIER || qualifier < first || qualifier > last)
    return QUALIFIER_NONE;
  *span = ll_advance(p);
  return qualifier;
}

bool ll_unnamed_address(Parser *p) {
  Span span;
  bool is_global = ll_at_word(p, "unnamed_addr");
  if (!read_qualifier(p, QUALIFIER_UNNAMED_ADDRESS, QUALIFIER_UNNAMED_ADDRESS, &span))
    return false;
  p->traits.flags |= is_global ? LLVM_UNNAMED_ADDRESS : 0;
  return true;
}

Visibility ll_linkage(Parser *p) {
  Visibility read = {.linkage_span = p->token.span};
  p->traits.linkage = p->token.word_class == WORD_LINKAGE ? p->token.value : LINKAGE_UNSTATED;
  ll_accept_class(p, WORD_LINKAGE);
  Span local_span, visibility_span;
  Qualifier preemption = read_qualifier(p, QUALIFIER_DSO_LOCAL, QUALIFIER_PREEMPTABLE, &local_span);
  Qualifier visibility =
      read_qualifier(p, QUALIFIER_DEFAULT, QUALIFIER_PROTECTED, &visibility_span);
  read.storage = read_qualifier(p, QUALIFIER_IMPORT, QUALIFIER_EXPORT, &read.storage_span);
  bool is_restricted = visibility == QUALIFIER_HIDDEN || visibility == QUALIFIER_PROTECTED;
  bool is_local = p->traits.linkage == LINKAGE_LOCAL;
  if (is_local && is_restricted)
    ll_report(p, DIAG_OPERATION_RULE, visibility_span,
              "what is 'internal' or 'private' has the default visibility");
  else if (is_local && read.storage)
    ll_report(p, DIAG_OPERATION_RULE, read.storage_span,
              "what is 'internal' or 'private' is neither imported nor exported");
  else if (read.storage == QUALIFIER_IMPORT && preemption == QUALIFIER_DSO_LOCAL)
    ll_report(p, DIAG_OPERATION_RULE, local_span, "what is imported cannot be 'dso_local'");
  else if (read.storage == QUALIFIER_IMPORT && is_restricted)
    ll_report(p, DIAG_OPERATION_RULE, visibility_span,
              "what is imported has the default visibility");
  else if (read.storage == QUALIFIER_EXPORT && visibility == QUALIFIER_HIDDEN)
    ll_report(p, DIAG_OPERATION_RULE, visibility_span, "what is exported cannot be 'hidden'");
  return read;
}

// What this kind of global is called, if it cannot have its linkage. Else NULL.
static const char *refusing_kind(const Parser *p) {
  Linkage linkage = p->traits.linkage;
  bool is_for_variables = linkage == LINKAGE_APPENDING || linkage == LINKAGE_COMMON;
  if (p->traits.flags & LLVM_ALIAS)
    return is_for_variables || linkage == LINKAGE_EXTERN_WEAK ? "an alias" : NULL;
  if (p->traits.flags & LLVM_IFUNC)
    return is_for_variables || linkage == LINKAGE_EXTERN_WEAK || linkage == LINKAGE_AVAILABLE
               ? "an ifunc"
               : NULL;
  if (p->op->code != LL_FUNCTION)
    return NULL;
  if (is_for_variables)
    return "a function";
  return linkage == LINKAGE_EXTERN_WEAK && p->traits.flags & LLVM_DEFINED ? "a definition" : NULL;
}

void ll_check_linkage(Parser *p, const Visibility *visibility, Span comdat) {
  const char *kind = refusing_kind(p);
  if (kind)
    ll_report(p, DIAG_OPERATION_RULE, visibility->linkage_span,
              ll_format(p, "%s cannot have this linkage", kind));
  bool is_emitted = p->traits.flags & LLVM_DEFINED && p->traits.linkage != LINKAGE_AVAILABLE;
  if (is_emitted && visibility->storage == QUALIFIER_IMPORT)
    ll_report(p, DIAG_OPERATION_RULE, visibility->storage_span,
              "what is imported is declared, or 'available_externally'");
  if (span_size(comdat) && !is_emitted)
    ll_report(p, DIAG_OPERATION_RULE, comdat, "only what this module defines can be in a comdat");
  if (span_size(comdat) && p->traits.linkage == LINKAGE_COMMON)
    ll_report(p, DIAG_OPERATION_RULE, comdat, "a 'common' variable cannot be in a comdat");
}

// After `comdat`. Without a name, it is the comdat with that of the global.
static void read_comdat_use(Parser *p, Span global) {
  if (!ll_accept(p, '(')) {
    p->traits.comdat = ll_name(p, SPACE_COMDAT, global);
    return;
  }
  if (p->token.kind == LEX_COMDAT)
    ll_reference(p, NAME_SYMBOL, SPACE_COMDAT, NULL);
  else
    ll_fail(p, "a comdat");
  ll_expect(p, ')');
}

bool ll_placement(Parser *p, Span global, Span *comdat) {
  if (ll_accept_word(p, "align")) {
    ll_alignment(p);
  } else if (p->token.kind == LEX_METADATA_NAME) {
    ll_attachment(p);
  } else if (ll_accept_word(p, "comdat")) {
    *comdat = p->previous;
    read_comdat_use(p, global);
  } else if (ll_accept_one_of(p, "section partition")) {
    ll_expect_string(p);
  } else {
    return false;
  }
  return true;
}
