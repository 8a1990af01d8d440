#include "cli/dialect.h"

#include "base/os.h"
#include "cli/commands.h"
#include "cli/import/import.h"

static bool names_folder(const Operands *inputs) {
  VEC_EACH (input, inputs)
    if (os_file_status(*input).kind == OS_FOLDER)
      return true;
  return false;
}

static int import(const ImportArguments *arguments) {
  if (!arguments->inputs.count)
    return usage_error("expected a file or a folder to import");
  VEC_EACH (build, &arguments->builds)
    if (os_file_status(*build).kind != OS_FOLDER)
      return usage_error("--build needs a folder, and '%s' is none", *build);
  if (!names_folder(&arguments->inputs))
    return arguments->builds.count ? usage_error("--build is for importing a folder")
                                   : import_files(arguments);
  if (arguments->inputs.count > 1)
    return usage_error("a folder is imported on its own");
  if (arguments->output || arguments->amendments)
    return usage_error("-o and --amend are for importing files");
  return import_project(arguments);
}

int dialect_command(int argc, char **argv) {
  if (argc < 2 || strcmp(argv[1], "import") != 0)
    return usage_error("expected `import` after `dialect`");
  ImportArguments arguments = {0};
  const Option options[] = {
      option_text("-o", "a value", &arguments.output),
      option_list("-I", "a folder", &arguments.include_folders),
      option_list("--build", "a folder", &arguments.builds),
      option_text("--toolchain", "a folder", &arguments.toolchain),
      option_text("--tblgen", "a program", &arguments.tblgen),
      option_text("--amend", "a file", &arguments.amendments),
      option_flag("--facts-only", &arguments.facts_only),
      option_flag("--with-built-in", &arguments.with_built_in),
  };
  int code = EXIT_TROUBLE;
  if (options_read(NULL, options, COUNT_OF(options), argv + 1, &arguments.inputs))
    code = import(&arguments);
  vec_free(&arguments.inputs);
  strings_free(&arguments.include_folders);
  strings_free(&arguments.builds);
  return code;
}
