// What a hover explains beyond the registry: everyday operations, and floats written as bits.

#include "analysis/analysis.h"
#include "ir/place.h"
#include "languages/common/float_bits.h"
#include "languages/mlir/ide/glossary.h"
#include "languages/mlir/ide/ide.h"
#include "languages/mlir/registry/registry.h"

#include <ctype.h>

// The page of the manual for each dialect of the glossary.
static const struct {
  const char *prefix, *page;
} PAGES[] = {
    {"affine.", "Affine"},
    {"arith.", "ArithOps"},
    {"async.", "AsyncDialect"},
    {"bufferization.", "BufferizationOps"},
    {"builtin.", "Builtin"},
    {"cf.", "ControlFlowDialect"},
    {"complex.", "ComplexOps"},
    {"func.", "Func"},
    {"gpu.", "GPU"},
    {"index.", "IndexOps"},
    {"linalg.", "Linalg"},
    {"llvm.", "LLVM"},
    {"math.", "MathOps"},
    {"memref.", "MemRef"},
    {"scf.", "SCFDialect"},
    {"tensor.", "TensorOps"},
    {"tosa.", "TOSA"},
    {"transform.", "Transform"},
    {"ub.", "UBOps"},
    {"vector.", "Vector"},
};

void mlir_explain_op(Analysis *analysis, const Op *op, Details *details) {
  mlir_describe_op(analysis, op, details);
  const OpInfo *info = op->info;
  // An imported dialect speaks for itself.
  if (!info || (details->description && *details->description))
    return;
  const GlossaryEntry *entry = glossary_find(MLIR_GLOSSARY, info->name);
  if (!entry)
    return;
  details->meaning = entry->meaning;
  EACH (page, PAGES, COUNT_OF(PAGES))
    if (str_starts_with(info->name, page->prefix))
      details->reference =
          arena_format(details->arena, "https://mlir.llvm.org/docs/Dialects/%s/", page->page);
}

// `after` follows a number: ` : f32`, or the rest of `dense<...> : tensor<4xf32>`.
static bool read_float_type(const char *after, FloatFormat *format) {
  after += strspn(after, "0123456789abcdefABCDEFx+-.,[]> ");
  if (*after != ':')
    return false;
  after += 1 + strspn(after + 1, " ");
  bool is_shaped =
      str_starts_with(str_of(after), "tensor<") || str_starts_with(str_of(after), "vector<");
  if (is_shaped)
    after += strlen("tensor<") + strspn(after + strlen("tensor<"), "0123456789x[]");
  Str name = {after, strspn(after, "bf0123456789")};
  *format = str_is(name, "f16")    ? FLOAT_HALF
            : str_is(name, "bf16") ? FLOAT_BRAIN
            : str_is(name, "f32")  ? FLOAT_SINGLE
                                   : FLOAT_DOUBLE;
  return format->fraction_bits != FLOAT_DOUBLE.fraction_bits || str_is(name, "f64");
}

static Span describe_float_bits(Analysis *analysis, const Op *op, uint32_t offset,
                                Details *details) {
  enum { LONGEST_NUMBER = sizeof "0x7FF0000000000000" - 1, BYTES_AFTER = 1024 };
  const Text *text = analysis_text(analysis);
  Span place = op_place(op, op->span);
  Span word = {offset, offset};
  while (word.start > place.start && span_size(word) <= LONGEST_NUMBER &&
         isalnum((unsigned char)text_byte(text, word.start - 1)))
    word.start--;
  if (word.start >= place.end || text_byte(text, word.start) != '0' ||
      text_byte(text, word.start + 1) != 'x')
    return (Span){0};
  Buffer rest = {0};
  text_copy(
      text,
      (Span){word.start + 2, place.end - offset > BYTES_AFTER ? offset + BYTES_AFTER : place.end},
      &rest);
  Str digits = {buffer_str(&rest).data, strspn(buffer_str(&rest).data, "0123456789abcdefABCDEF")};
  FloatFormat format;
  // In `tensor<0xf32>` it is a size of zero, and `dense<` is the only other word before a `<`.
  bool is_shape = text_byte(text, word.start - 1) == '<' && text_byte(text, word.start - 2) != 'e';
  bool is_float = digits.size && !is_shape && read_float_type(digits.data + digits.size, &format) &&
                  digits.size * 4 <= 1 + format.exponent_bits + format.fraction_bits;
  if (is_float) {
    Buffer value = {0};
    float_print_bits(format, hexadecimal_bits(digits), &value);
    vec_push(&details->rows,
             (DetailRow){"Value", arena_string(details->arena, buffer_str(&value))});
    buffer_free(&value);
    word.end = word.start + 2 + (uint32_t)digits.size;
  }
  buffer_free(&rest);
  return is_float ? word : (Span){0};
}

Span mlir_describe_word(Analysis *analysis, const Op *op, uint32_t offset, Details *details) {
  Span word = describe_float_bits(analysis, op, offset, details);
  return span_size(word) ? word : mlir_describe_declared(analysis, op, offset, details);
}
