(function) @local.scope

(register_definition) @local.definition.var
(block_definition) @local.definition

[(register) (block_reference)] @local.reference
