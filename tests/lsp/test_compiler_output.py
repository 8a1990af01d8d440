"""What the real compilers print raises no error, and stays valid under the edits that the server proposes."""

import re
import shutil
import subprocess
import unittest

from client import ResponseError, ServerTest, apply_edits, position_of

PROGRAM = """
int next(int);
struct Guard { virtual ~Guard(); int depth; };
inline int twice(int n) { static int first = next(0); return first + 2 * n; }
static int fall(int n) { return n < 2 ? n : fall(n - 1) + next(n); }
int jump(int n) {
  static void *table[] = {&&even, &&odd};
  goto *table[n & 1];
even:
  n = next(n);
odd:
  return n;
}
int sum(int n, Guard *guards) {
  int total = 0;
  try {
    Guard guard;
    for (int i = 0; i < n; i++)
      for (int j = 0; j < i; j++)
        total += __atomic_load_n(&guards[j].depth, __ATOMIC_ACQUIRE) + twice(j);
  } catch (int code) {
    return fall(code);
  }
  return total;
}
"""
TARGETS = ["x86_64-linux-gnu", "x86_64-pc-windows-msvc", "arm64-apple-macos13", "wasm32"]


def run(*command, text):
    if not shutil.which(command[0]):
        raise unittest.SkipTest(f"{command[0]} is not installed")
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result


def clang(*options):
    return run("clang-22", "-xc++", "-S", "-o-", "-", *options, text=PROGRAM)


def unoptimised(*options):
    return clang("-emit-llvm", f"--target={TARGETS[0]}", "-O2", "-Xclang", "-disable-llvm-passes", *options).stdout


def opt(*options, text):
    return run("opt-22", "-S", *options, text=text)


class CompilerOutputTest(ServerTest):
    def open_valid(self, text):
        document = self.open(text, "llvm")
        self.assertEqual(document.errors, [])
        return document

    def apply_and_verify(self, document, edit):
        document.replace_all(apply_edits(document.text, edit["changes"][document.uri]))
        self.assertEqual(document.errors, [])
        opt("-passes=verify", text=document.text)

    def test_modules(self):
        for target in TARGETS:
            for level in ("-O0", "-O2"):
                with self.subTest(target=target, level=level):
                    self.open_valid(clang("-emit-llvm", "-g", level, f"--target={target}").stdout)

    def test_each_snapshot_of_a_log_is_in_the_outline(self):
        module = unoptimised("-g")
        logs = {"clang": clang("-O1", "-mllvm", "-print-after-all").stderr}
        for options in ("-print-after-all", "-print-before-all", "-print-changed -print-module-scope"):
            result = opt("-O2", *options.split(), text=module)
            logs[options] = result.stderr + result.stdout
        for name, log in logs.items():
            with self.subTest(name):
                outline = self.open_valid(log).request("documentSymbol")
                titles = re.findall(r"\*\*\* IR Dump (?:After )?(.*?) \*\*\*", log)
                self.assertEqual([entry["name"] for entry in outline], titles)

    def test_renaming_each_kind_of_name(self):
        document = self.open_valid(unoptimised())
        places = [
            r"define linkonce_odr [^@]*@",
            r"\n\$_ZZ",
            r"blockaddress\(@\w+, %",
            r"alloca %",
            r"unwind label %",
            r"i32 noundef %",
        ]
        for index, place in enumerate(places):
            position = position_of(document.text, re.search(place, document.text).end())
            self.apply_and_verify(document, document.request("rename", position=position, newName=f"new{index}"))
        with self.assertRaises(ResponseError):
            document.request("rename", position=position_of(document.text, document.text.index("@llvm.")), newName="a")

    def test_renumbering_after_an_insertion(self):
        module = unoptimised()
        for function in ("_Z4jumpi", "_Z3sumiP5Guard"):
            start = re.search(rf"define .*@{function}.*\n", module).end()
            document = self.open(f"{module[:start]}  %999 = alloca i8\n{module[start:]}", "llvm")
            error = document.errors[0]
            [fix] = document.request("codeAction", range=error["range"], context={"diagnostics": [error]})
            self.apply_and_verify(document, fix["edit"])

    def test_replacing_the_phis_that_close_loops(self):
        document = self.open_valid(opt("-passes=sroa,lcssa", text=unoptimised("-g")).stdout)
        phis = document.text.count(" = phi ")
        while hints := [found for found in document.diagnostics if found["code"] == "trivial-phi"]:
            actions = document.request("codeAction", range=hints[0]["range"], context={"diagnostics": hints[:1]})
            self.apply_and_verify(document, actions[0]["edit"])
        self.assertLess(document.text.count(" = phi "), phis)


if __name__ == "__main__":
    unittest.main()
