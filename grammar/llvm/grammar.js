// LLVM IR, coarsely: functions, statements, names and literals, with no rule for any instruction.

const STRING = /"[^"\r\n]*"?/;
const NAME = choice(/[A-Za-z0-9_$.\-]+/, STRING);
const SCALAR =
  /i[0-9]+|void|ptr|half|bfloat|float|double|x86_fp80|fp128|ppc_fp128|x86_amx|x86_mmx|label|metadata|token/;

const open = ($) => seq("(", optional($._after_separator));

const signature = ($) => [
  repeat(choice($._plain, $.local, open($), ")")),
  optional(seq(field("name", alias($.global, $.function_name)), repeat($._header_token))),
];

module.exports = grammar({
  name: "irlsp_llvm",

  externals: ($) => [
    $._end,
    $._assignment_start,
    $._type_definition_start,
    $._body_open,
    $._braces_close,
    $._end_of_text,
    // A line break after such a token. Its being expected tells the scanner which token came last.
    $._after_separator,
    $._after_equals,
    $._error_recovery, // never returned, and expected only then
  ],

  extras: ($) => [/[\s\uFEFF]/, $.comment],

  word: ($) => $.word,

  rules: {
    source_file: ($) => repeat(choice($._statement, $.function, "}")),

    _statement: ($) =>
      choice($.instruction, $.label, $.type_definition, $.definition, $.declaration, $.fragment),

    function: ($) => seq("define", ...signature($), choice($.body, $._end)),
    declaration: ($) => seq("declare", ...signature($), $._end),
    _header_token: ($) => choice($._plain, $.global, alias($.local, $.parameter), open($), ")"),
    body: ($) => seq(alias($._body_open, "{"), repeat($._statement), choice("}", $._end_of_text)),

    // Also what starts with a keyword at the top level, such as `target triple = "..."`.
    instruction: ($) =>
      seq(
        optional(seq($._assignment_start, alias($.local, $.value_definition), "=")),
        optional(alias(choice("tail", "musttail", "notail"), $.word)),
        field("name", alias(choice($.word, $.debug_record), $.opcode)),
        repeat($._token),
        $._end,
      ),
    label: ($) => alias($.key, $.block_definition),
    type_definition: ($) =>
      seq($._type_definition_start, alias($.local, $.type_name), repeat($._token), $._end),
    definition: ($) =>
      seq(field("name", choice($.global, $.metadata, $.comdat)), repeat($._token), $._end),
    // Text that starts like no statement: a line of a log, or something half typed.
    fragment: ($) => seq(choice($.local, $._other, open($), ")"), repeat($._token), $._end),

    braces: ($) => prec.right(seq("{", repeat($._token), optional(alias($._braces_close, "}")))),

    _token: ($) => choice($._plain, $.local, $.global, open($), ")"),
    _plain: ($) => choice($._other, $.word, $.key, $.metadata, $.comdat),
    _other: ($) =>
      choice(
        $.builtin_type,
        $.attribute_group,
        $.number,
        $.string,
        $.braces,
        seq(",", optional($._after_separator)),
        seq("=", optional($._after_equals)),
        ...["[", "]", "<", ">", "*", "|", "!", "..."],
        $._unknown,
      ),

    local: () => token(seq("%", NAME)),
    global: () => token(seq("@", NAME)),
    comdat: () => token(seq("$", NAME)),
    metadata: () => /![A-Za-z0-9_$.\\\-]+/,
    attribute_group: () => /#[0-9]+/,
    debug_record: () => /#dbg_[a-z_]+/,
    key: () => token(seq(choice(/[A-Za-z0-9_$.\-]+/, /"[^"\r\n]*"/), ":")),
    builtin_type: () => token(SCALAR),
    number: () => /[us]?0x[KLMHR]?[0-9a-fA-F]+|[+-]?[0-9]+(\.[0-9]*([eE][+-]?[0-9]+)?)?/,
    word: () => /[A-Za-z_][A-Za-z0-9_]*/,
    string: () => token(seq(optional("c"), STRING)),
    // The last is the header of a snapshot, as older releases and the code generator print it.
    comment: () =>
      token(choice(/;[^\r\n]*/, /\/\*([^*]|\*+[^*/])*\*+\//, /(# )?\*\*\* IR Dump[^\r\n]*/)),
    _unknown: () => /[^\s\uFEFF{}]/,
  },
});
