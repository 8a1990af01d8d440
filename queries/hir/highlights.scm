(log_line) @comment
(string) @string
(number) @number
(immediates) @constant
(type) @type
(word) @property

["fun" "bb" "preds"] @keyword
(function_name) @function
(opcode) @function.builtin
[(register) (register_definition)] @variable
[(block_definition) (block_reference)] @label

["(" ")" "<" ">" "{" "}"] @punctuation.bracket
["," ":"] @punctuation.delimiter
"=" @operator
