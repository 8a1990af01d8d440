// `ir-lsp dialect import`: from TableGen to a dialect file.
#pragma once

int dialect_command(int argc, char **argv);
