// Custom directives that several projects define, as macros over formats. A project's own directive
// of such a name may differ: it then fails to fit, and the operation is read heuristically.
#include "base/vec.h"
#include "languages/mlir/registry/format.h"

// A function type if the types differ, and otherwise something shorter.
#define SIGNATURE_OR(shorter) "(functional-type(operands, results)):(" shorter ")?"
// The dynamic sizes after a type, as in `tensor<?xf32>{%n}`.
#define SIZES(operands) " (`{` " operands " `}`)?"
// One item, or any number in parentheses.
#define ONE_OR_LIST(item) "(`(` repeat(" item ") `)`):(" item ")?"

static const struct {
  const char *name, *text;
} MACROS[] = {
    {"SameOperandsAndResultType", SIGNATURE_OR("same-type($*)")},
    {"VariadicSameOperandsAndResultType", SIGNATURE_OR("same-type($1, $2)")},
    {"SelectOpType", SIGNATURE_OR("$0 `,` same-type($1, $2, $3)")},
    {"ComplexOpType", SIGNATURE_OR("$2")},
    {"TupleOpType", "$1"},
    {"PairwiseOpType", "same-types($0, $1)"},
    {"ArrayConcatTypes", "$0"},

    {"TypeAlias", "$1 (`as` $1)?"},
    {"SizeAwareType", "$0 `{` $1 `}`"},
    {"ValueTypeList", "`[` repeat($0 `:` $1) `]`"},
    {"OperandTypeList", "`(` repeat($0) `)`"},
    {"TiedFunctionResultList", ONE_OR_LIST("tied($2)")},
    {"ShapedTypeList", "repeat($0" SIZES("$1") ")"},
    {"ShapedOperandList", "repeat($0 `:` $1" SIZES("$2") ")"},
    {"ShapedTiedResult", "tied($0)" SIZES("$1")},
    {"ShapedFunctionType",
     "`(` repeat($1" SIZES("$2") ") `)` `->` " ONE_OR_LIST("tied($3)" SIZES("$4"))},
};

const char *common_directive(Str name) {
  EACH (macro, MACROS, COUNT_OF(MACROS))
    if (str_is(name, macro->name))
      return macro->text;
  return NULL;
}
