// Slang's `-dump-ir` text, coarsely: bodies, labels, and lines of names and literals.

const HEADERS = [
  ...["func", "generic", "global_var", "Expand"],
  ...["struct", "class", "witness_table", "GLSLShaderStorageBuffer", "SPIRVAsm"],
];

module.exports = grammar({
  name: "irlsp_slang",

  extras: ($) => [/[\s\uFEFF]/, $.debug_id, $.location],
  word: ($) => $.word,

  rules: {
    source_file: ($) => repeat(choice($._statement, $.marker, "}")),

    _statement: ($) =>
      choice($.definition, $.label, $.parameter, $.decoration, $.instruction, $.fragment, $.body),

    definition: ($) =>
      prec.right(
        seq(
          alias(choice(...HEADERS), $.keyword),
          optional(field("name", alias($.name, $.symbol_definition))),
          optional(seq(choice(":", $.word), repeat($._type_token))),
          optional($._line_end),
          optional($.body),
        ),
      ),
    body: ($) => seq("{", repeat($._statement), "}"),

    label: ($) =>
      prec.right(
        seq("block", alias(choice($.name, $.word), $.block_definition), optional(choice("(", ":"))),
      ),
    parameter: ($) =>
      prec.right(
        seq(
          "param",
          alias(choice($.name, $.word), $.parameter_definition),
          repeat($._type_token),
          optional($._line_end),
        ),
      ),
    decoration: ($) => prec.right(seq("[", optional($._expression), optional($._line_end))),

    instruction: ($) =>
      prec.right(
        seq(
          optional($.rate),
          optional(seq("let", alias($.name, $.value_definition), repeat($._type_token), "=")),
          $._expression,
          optional($._line_end),
        ),
      ),
    _expression: ($) => prec.right(seq(alias($.word, $.opcode), repeat($._token))),
    // A line that starts like no instruction: a compiler's message, or something half typed.
    fragment: ($) =>
      prec.right(seq(choice($.name, $._other), repeat($._token), optional($._line_end))),

    _type_token: ($) => choice($.name, alias($.word, $.type), $._other),
    // Inline SPIR-V prints a parameter as `param`.
    _token: ($) => choice($.name, $.word, alias("param", $.word), $._other, "=", "["),
    _other: ($) => choice($.number, $.string, "(", ")", "]", ",", ":", ";", $._unknown),

    marker: () => /###[^\r\n]*/,
    name: () => /%[A-Za-z0-9_]+/,
    rate: () => /@%?[A-Za-z0-9_]+/,
    word: () => /[A-Za-z_][A-Za-z0-9_]*/,
    number: () => /-?[0-9]+(\.[0-9]*)?([eE][+-]?[0-9]+)?/,
    string: () => /%?"([^"\\\r\n]|\\[^\r\n])*"?/,
    debug_id: () => /\{[0-9]+\}/,
    location: () => /loc: [^\r\n]*/,
    _line_end: () => /\r?\n/,
    _unknown: () => /[^\s\uFEFF{}A-Za-z_]/,
  },
});
