// SPIR-V assembly, coarsely: functions, blocks, instructions and their operands.

module.exports = grammar({
  name: "irlsp_spirv",

  externals: ($) => [$.result_id, $._function_id, $._label_id],

  extras: ($) => [/[\s\uFEFF]/, $.comment],

  rules: {
    source_file: ($) =>
      repeat(choice($.function, $.block, $.instruction, $.function_end, $._operand)),

    function: ($) =>
      prec.right(
        seq($.function_header, repeat(choice($.instruction, $.block)), optional($.function_end)),
      ),
    function_header: ($) =>
      prec.right(seq(alias($._function_id, $.result_id), "=", $.opcode, repeat($._operand))),
    function_end: () => choice("OpFunctionEnd", "OpGraphEndARM"),

    block: ($) => prec.right(seq($.label, repeat($.instruction))),
    label: ($) =>
      prec.right(seq(alias($._label_id, $.result_id), "=", $.opcode, repeat($._operand))),

    instruction: ($) =>
      prec.right(
        seq(choice(seq($.result_id, "=", optional($.opcode)), $.opcode), repeat($._operand)),
      ),

    _operand: ($) => choice($.id, $.number, $.string, $.enumerant, $.raw_word, "|", $._unknown),

    opcode: () => /Op[A-Z][A-Za-z0-9_]*/,
    id: () => /%[A-Za-z0-9_]+/,
    number: () =>
      /[+-]?(0[xX][0-9a-fA-F.]+([pP][+-]?[0-9]+)?|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)/,
    enumerant: () => /[0-9]*[A-Za-z_][A-Za-z0-9_]*/,
    raw_word: () => /![0-9][0-9a-fA-FxX]*/,
    // Source text spans lines. A string that is never closed ends with its first line.
    string: () => token(choice(/"([^"\\]|\\(.|\n))*"/, /"[^"\r\n]*/)),
    comment: () => /;[^\r\n]*/,
    _unknown: () => /[^\s\uFEFF]/,
  },
});
