// Completion of what an operation declares: the names of its attributes, the cases of their
// enumerations, and the keywords of its optional clauses.
#pragma once

#include "ir/language.h"
#include "languages/mlir/registry/registry.h"

// `statement` runs from the operation's name up to the word. Returns whether the word is at a place
// that takes nothing but what was found.
bool mlir_suggest_declared(Analysis *analysis, Str statement, Suggestions *suggestions);
// Outside dictionaries, in an operation's custom syntax.
void mlir_suggest_keywords(Analysis *analysis, Str statement, Suggestions *suggestions);
// Whether the operation defines a symbol, and has had only keywords since its name.
bool mlir_expects_symbol_name(Analysis *analysis, Str statement, Suggestions *suggestions);
