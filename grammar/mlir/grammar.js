// MLIR, coarsely: statements, regions, names and literals, with no rule for any dialect.

const SUFFIX = /[A-Za-z0-9_$.\-]+/;
const SCALAR = /[su]?i[0-9]+|b?f[0-9]+(E[0-9]M[0-9][A-Z0-9]*)?|tf32|index|none/;

// What depends on the token before it shares a node with that, so that they are reused together.
const followedBy = (token, next) => prec.right(seq(token, optional(next)));

module.exports = grammar({
  name: "irlsp_mlir",

  externals: ($) => [
    $._end,
    $._results_start,
    $.parameter,
    $._region_open,
    $._dictionary_close,
    $._end_of_text,
    // A line break after such a token. Its being expected tells the scanner which token came last.
    $._after_separator,
    $._after_parenthesis,
    $._after_value_start,
    $._error_recovery, // never returned, and expected only then
  ],

  extras: ($) => [/[\s\uFEFF]/, $.comment],

  rules: {
    source_file: ($) => repeat(choice($._statement, "}")),

    _statement: ($) => choice($.operation, $.label, $.alias_definition, $.fragment),

    operation: ($) =>
      seq(
        optional($.results),
        field("name", alias(choice($.word, $.string), $.operation_name)),
        repeat($._token),
        $._end,
      ),
    results: ($) => seq($._results_start, $._result, repeat(seq(",", $._result)), "="),
    _result: ($) => seq(alias($.value, $.value_definition), optional(seq(":", $.number))),

    label: ($) =>
      seq(
        alias($.block, $.block_definition),
        repeat(choice(alias($.value, $.parameter), $._name, $._other, $.word, $.string, $.region)),
        $._end,
      ),
    alias_definition: ($) =>
      seq(alias(choice($.attribute, $.type), $.alias_name), repeat($._token), $._end),
    // Text that starts like no statement: file metadata, or something half typed.
    fragment: ($) => seq(choice($.value, $._other), repeat($._token), $._end),

    region: ($) =>
      seq(alias($._region_open, "{"), repeat($._statement), choice("}", $._end_of_text)),
    dictionary: ($) =>
      prec.right(
        seq(
          "{",
          optional($._after_separator),
          repeat($._token),
          optional(alias($._dictionary_close, "}")),
        ),
      ),

    _token: ($) => choice($.value, $.parameter, $._name, $._other, $.word, $.string, $.region),
    _name: ($) => choice($.block, $.attribute, $.type),
    _other: ($) =>
      choice(
        $.symbol,
        $.builtin_type,
        $.dimensions,
        $.number,
        $.dictionary,
        followedBy(",", choice($._after_separator, $.dictionary, $.region)),
        followedBy("(", choice($._after_parenthesis, $.dictionary, $.region)),
        followedBy(choice("[", "<", "="), choice($._after_value_start, $.dictionary, $.region)),
        ...[")", "]", ">", ":", "->"],
        $._path,
        $._unknown,
      ),

    value: () => token(seq("%", SUFFIX, optional(/#[0-9]+/))),
    block: () => token(seq("^", SUFFIX)),
    attribute: () => token(seq("#", SUFFIX)),
    type: () => token(seq("!", SUFFIX)),
    symbol: () => /@([A-Za-z_][A-Za-z0-9_$.]*|"([^"\\\r\n]|\\[^\r\n])*"?)/,
    builtin_type: () => token(choice(SCALAR, "tensor", "memref", "vector", "complex", "tuple")),
    dimensions: () => /(([0-9]+|\?|\*|\[[0-9]+\])x)+/,
    number: () => /-?(0x[0-9a-fA-F]+|[0-9]+(\.[0-9]*([eE][+-]?[0-9]+)?)?)/,
    word: () => /[A-Za-z_][A-Za-z0-9_$.]*/,
    string: () => /"([^"\\\r\n]|\\[^\r\n])*"?/,
    comment: () => /\/\/[^\r\n]*/,
    // Slashes that start no comment: see skip_path in src/pieces.h.
    _path: () => /([A-Za-z0-9_$.]+|:)\/\/([^\s<>(){}\[\]"]|, )*[^\s<>(){}\[\]"-]>/,
    _unknown: () => /[^\s\uFEFF{}]/,
  },
});
