// What LLVM's words mean. A section is an anchor of LangRef.html, or another page of the manual.
#pragma once

#include "languages/common/glossary.h"

// instructions.c
extern const GlossaryEntry LLVM_INSTRUCTION_GLOSSARY[];
// Words that mean something of their own after a certain opcode, as `opcode:word`.
extern const GlossaryEntry LLVM_OPERAND_GLOSSARY[];
// keywords.c: flags, orderings, linkages, calling conventions, types and constants.
extern const GlossaryEntry LLVM_KEYWORD_GLOSSARY[];
// attributes.c: string attributes have their quotes.
extern const GlossaryEntry LLVM_ATTRIBUTE_GLOSSARY[];
// intrinsics.c: without `llvm.` and the suffixes of overloads.
extern const GlossaryEntry LLVM_INTRINSIC_GLOSSARY[];
// Prefixes that make a variant of an instruction or of another intrinsic.
extern const GlossaryEntry LLVM_VARIANT_GLOSSARY[];
// metadata.c: attachments, kinds of node and debug records, with their sigil.
extern const GlossaryEntry LLVM_METADATA_GLOSSARY[];
