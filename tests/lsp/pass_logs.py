"""Logs of the real compilers, and `ir-lsp passes` on them."""

import functools
import json
import subprocess

from client import SERVER

C_PROGRAM = """
int scale;
void show(int);
static int square(int x) { return x * x; }
static int odd(int n);
static int even(int n) { return n ? odd(n - 1) : 1; }
static int odd(int n) { return n ? even(n - 1) : 0; }
int sum(int *values, int count) {
  int total = 0;
  for (int i = 0; i < count; i++)
    for (int j = 0; j < i; j++)
      total += square(values[j]) * 8 + scale;
  return total;
}
int larger(int a, int b) { show(even(a)); return a > b ? a : b; }
"""


def run(*command, text=""):
    return subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True, check=False)


@functools.cache
def module(*options):
    flags = ["-O2", "-Xclang", "-disable-llvm-passes", "--target=x86_64-linux-gnu", *options]
    return run("clang-22", "-xc", "-S", "-emit-llvm", "-o-", "-", *flags, text=C_PROGRAM).stdout


@functools.cache
def opt_log(*options, debug=False):
    return run("opt-22", "-O2", "-disable-output", *options, text=module("-g") if debug else module()).stderr


@functools.cache
def llc_log(*options):
    return run("llc-22", "-filetype=null", *options, text=module()).stderr


def mlir_log(program, pipeline, *options):
    result = run("mlir-opt-22", f"--pass-pipeline=builtin.module({pipeline})", *options, text=program)
    assert result.returncode == 0, result.stderr
    return result.stderr + result.stdout


def passes_command(log, *options):
    return run(SERVER, "passes", "-", *options, text=log)


def passes(log, *options):
    result = passes_command(log, "--json", *options)
    assert result.returncode in (0, 1), result.stderr
    return json.loads(result.stdout)


def changed_lines(log, snapshot, *options):
    """The lines of a diff that start with `+` or `-`, with single blanks."""
    lines = passes_command(log, "--diff", snapshot, *options).stdout.splitlines()[2:]
    return [" ".join([line[0], *line[1:].split()]) for line in lines if line[0] in "+-" and line[1:].strip()]
