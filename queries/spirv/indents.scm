; The disassembler aligns instructions at their opcodes, and nesting plays no part.
[(instruction) (label) (function_header) (comment)] @indent.auto
