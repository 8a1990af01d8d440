// `ir-lsp disassemble`: prints the text of a binary file, which is how the editors open one.
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/options.h"

int disassemble_command(int argc, char **argv) {
  (void)argc;
  const char *toolchain = NULL;
  const Option options[] = {option_text("--toolchain", "a folder", &toolchain)};
  Operands files = {0};
  bool valid = options_read("disassemble", options, COUNT_OF(options), argv, &files);
  if (valid && files.count != 1)
    usage_error("disassemble needs one file, or - for standard input");
  Buffer text = {0};
  Buffer problem = {0};
  bool read =
      valid && files.count == 1 && input_disassemble(files.items[0], toolchain, &text, &problem);
  if (read)
    fwrite(buffer_str(&text).data, 1, text.size, stdout);
  print_problems(&problem);
  buffer_free(&text);
  buffer_free(&problem);
  vec_free(&files);
  return read ? EXIT_SUCCESS : EXIT_TROUBLE;
}
