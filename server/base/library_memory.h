// Makes cJSON and tree-sitter allocate through base/memory.h. Left to themselves when memory runs
// out, cJSON drops parts of an answer, and tree-sitter ends the process.
#pragma once

// Before either is used.
void library_memory_install(void);
