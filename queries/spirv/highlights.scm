(comment) @comment @spell
(string) @string
[(number) (raw_word)] @number
(enumerant) @constant
(opcode) @function.builtin
(function_end) @keyword.function

[(id) (result_id)] @variable
(function_header (result_id) @function (opcode) @keyword.function)
(label (result_id) @label)
(instruction (result_id) @type.definition (opcode) @_opcode (#match? @_opcode "^OpType"))
(instruction (result_id) @variable.parameter (opcode) @_opcode (#eq? @_opcode "OpFunctionParameter"))

["=" "|"] @operator
