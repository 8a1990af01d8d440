// MLIR, coarsely: statements, regions, names and literals, with no rule for any dialect.

const pieces = require("../common/pieces.js");

const SUFFIX = /[A-Za-z0-9_$.\-]+/;
const SCALAR = /[su]?i[0-9]+|b?f[0-9]+(E[0-9]M[0-9][A-Z0-9]*)?|tf32|index|none/;

module.exports = grammar({
  name: "irlsp_mlir",

  externals: ($) => [
    ...pieces.externals($),
    $._end,
    $._results_start,
    $.parameter,
    $._region_open,
    $._dictionary_close,
    $._end_of_text,
  ],

  extras: ($) => [/[\s\uFEFF]/, $.comment],

  rules: {
    source_file: ($) => repeat(choice($._piece_statement, $._statement, "}")),
    ...pieces.rules,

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
      prec.right(seq("{", repeat($._token), optional(alias($._dictionary_close, "}")))),

    _token: ($) => choice($.value, $.parameter, $._name, $._other, $.word, $.string, $.region),
    _name: ($) => choice($.block, $.attribute, $.type),
    _other: ($) =>
      choice(
        $.symbol,
        $.builtin_type,
        $.dimensions,
        $.number,
        $.dictionary,
        ...["(", ")", "[", "]", "<", ">", ",", ":", "=", "->"],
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
    _unknown: () => /[^\s\uFEFF{}]/,
  },
});
