; An id is unique in its module.
(source_file) @local.scope

(result_id) @local.definition
(id) @local.reference
