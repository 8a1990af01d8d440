(comment) @comment @spell
(string) @string
(number) @number
(word) @keyword
((word) @boolean (#any-of? @boolean "true" "false"))
((word) @constant.builtin
  (#any-of? @constant.builtin "null" "none" "undef" "poison" "zeroinitializer"))
["define" "declare"] @keyword.function

(opcode) @function.builtin
(function_name) @function
[(global) (comdat)] @constant
[(local) (value_definition)] @variable
(parameter) @variable.parameter
(block_definition) @label
((builtin_type) @_type . (local) @label (#eq? @_type "label"))
(key) @property
(builtin_type) @type.builtin
(type_name) @type.definition
[(metadata) (attribute_group)] @attribute

["(" ")" "[" "]" "<" ">" "{" "}"] @punctuation.bracket
["," "..."] @punctuation.delimiter
["=" "*" "|" "!"] @operator
