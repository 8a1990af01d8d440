"""`ir-lsp dialect import FOLDER`, on projects that are laid out as real ones are."""

import json
import os
import shutil
import signal
import subprocess
import time

from client import SERVER, TIMEOUT
from test_dialects import INCLUDE, TBLGEN, CommandTest, needs_tblgen

DIALECT = """#ifndef TOY
#define TOY
include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
class ToyOp<string name> : Op<Toy, name> { let assemblyFormat = "attr-dict"; }
#endif
"""
INCLUDES_DIALECT = 'include "toy/Dialect.td"\n'


def operation(name, body=";"):
    return f'def {name.title()}Op : ToyOp<"{name}">{body}\n'


@needs_tblgen
class ProjectTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("include/toy/Dialect.td", DIALECT)
        self.write("include/toy/Fragment.td", operation("one"))
        self.write("include/toy/Toy.td", INCLUDES_DIALECT + 'include "Fragment.td"\n')
        self.write("lib/More.td", INCLUDES_DIALECT + operation("two"))

    def run_import(self, *arguments, code=0):
        return self.run_with(code, "dialect", "import", ".", *arguments)

    def dialect(self):
        (dialect,) = json.loads((self.folder / ".ir-lsp/imported.json").read_text())["dialects"]
        return dialect

    def names(self):
        return sorted(op["name"] for op in self.dialect()["operations"])

    def program(self, path, script):
        self.write(path, f"#!/bin/sh\n{script}\n").chmod(0o755)

    def test_a_dialect_is_put_together_from_its_roots(self):
        self.write("test/Backend.td", "// RUN: toy-tblgen %s\n" + INCLUDES_DIALECT + operation("test"))
        self.write("lib/Passes.td", 'include "mlir/Pass/PassBase.td"\n')
        result = self.run_import()
        self.assertRegex(result.stdout, "TableGen: .*llvm-tblgen.*\nMLIR headers: .*\nInclude folder: include\n")
        self.assertIn("toy: 2 operations\n", result.stdout)
        self.assertEqual(result.stderr, "[1/2] include/toy/Toy.td\n[2/2] lib/More.td\n")
        self.assertIn("../lib/More.td:2", [op["source"] for op in self.dialect()["operations"]])
        self.assert_errors("toy.one\ntoy.two\n«unknown-operation|toy.test»")

    def test_a_refused_file_is_named_and_leaves_its_dialect_open(self):
        self.write("lib/Bad.td", INCLUDES_DIALECT + operation("three") + "def X : Missing;\n")
        report = self.run_import().stdout
        self.assertRegex(report, "TableGen refused lib/Bad.td\n  lib/Bad.td:3:9: error: .*Missing")
        self.assertIn("it may have more, since Bad.td was not read in full", report)
        self.assert_errors("toy.three\ntoy.one «operation-syntax|5»")

    def test_named_files_leave_a_dialect_open_if_their_neighbours_add_to_it(self):
        command = ["dialect", "import", "lib/More.td", "-Iinclude", *TBLGEN]
        self.assertIn('"open":true', self.run_with(0, *command).stdout)
        self.assertNotIn('"open":true', self.run_with(0, *command, "include/toy/Toy.td").stdout)

    def test_operations_under_a_macro_leave_a_dialect_open(self):
        self.write("lib/More.td", f"{INCLUDES_DIALECT}#ifdef TESTS\n{operation('two')}#endif\n")
        self.run_import()
        self.assert_errors("toy.two")

    def test_what_the_headers_lack_does_not_cost_a_dialect(self):
        body = " {\n  let arguments = (ins NewAttr:$a, NewTensor:$b);\n  let newField = 1;\n}"
        source = self.write("lib/More.td", INCLUDES_DIALECT + 'include "Generated.td"\n' + operation("two", body))
        before = source.read_text()
        self.assertIn("could not be found: Generated.td NewAttr NewTensor newField\n", self.run_import().stdout)
        (two,) = (op for op in self.dialect()["operations"] if op["name"] == "two")
        self.assertEqual([part["name"] for part in two["attributes"] + two["operands"]], ["a", "b"])
        self.assertTrue(self.dialect()["open"])
        self.assertEqual(source.read_text(), before)

    def test_the_constraints_and_traits_of_a_missing_submodule(self):
        arguments = 'AnyTypeOf<[I1, Sub_Token]>:$a, Sub_TensorOf<[I1,\nTupleOf<[I8]>], "a > b">:$b, Type<Sub_Test>:$c'
        definition = (
            f'def Two : Op<Toy, "two", [Sub_SameType, Sub_Match<"a">]> {{ let arguments = (ins {arguments}); }}\n'
        )
        self.write("lib/More.td", INCLUDES_DIALECT + 'include "sub/Base.td"\n' + definition)
        self.assertNotIn("refused", self.run_import().stdout)
        (two,) = (op for op in self.dialect()["operations"] if op["name"] == "two")
        self.assertEqual([part["name"] for part in two["operands"]], ["a", "b", "c"])
        self.assert_errors('%x = "a.make"() : () -> f32\n"toy.two"(%x, %x, %x) : (f32, f32, f32) -> ()')

    def test_an_operation_that_cannot_be_described_is_left_out(self):
        operands = ", ".join(f"I1:$a{i}" for i in range(65))
        self.write("lib/Wide.td", INCLUDES_DIALECT + operation("wide", f" {{ let arguments = (ins {operands}); }}"))
        self.write("lib/New.td", INCLUDES_DIALECT + operation("new", ' { let assemblyFormat = "new-dict"; }'))
        self.write("chapter2/More.td", INCLUDES_DIALECT + operation("two", " { let arguments = (ins I1:$a); }"))
        self.run_import()
        self.assertEqual(self.names(), ["new", "one"])
        self.assert_errors("toy.wide\ntoy.two\ntoy.new anything")

    def test_the_project_s_own_build_and_mlir_are_preferred(self):
        (self.folder / "llvm/mlir/include").mkdir(parents=True)
        (self.folder / "llvm/mlir/include/mlir").symlink_to(INCLUDE / "mlir")
        self.program("llvm/build/bin/llvm-tblgen", 'echo >> "$0.ran"; exec llvm-tblgen-22 "$@"')
        self.write("build/CMakeCache.txt", f"//\nMLIR_DIR:PATH={self.folder}/llvm/build/lib/cmake/mlir\n")
        (self.folder / "llvm/build/lib/cmake/mlir").mkdir(parents=True)
        self.write("build/generated/Ops.td", operation("made"))
        more = self.write("lib/More.td", INCLUDES_DIALECT + 'include "Ops.td"\n')
        commands = f'--- !FileInfo:\n  filepath: "{more}"\n  includes: "{self.folder}/build/generated;"\n'
        self.write("build/tablegen_compile_commands.yml", commands)
        report = self.run_import().stdout
        self.assertIn("Build: build\nTableGen: llvm/build/bin/llvm-tblgen\nMLIR headers: llvm/mlir/include\n", report)
        self.assertTrue((self.folder / "llvm/build/bin/llvm-tblgen.ran").exists())
        self.assertEqual(self.names(), ["made", "one"])

    def test_a_tablegen_that_cannot_read_the_headers_is_passed_over(self):
        self.program("old/llvm-tblgen", "exit 1")
        self.assertNotIn("old/", self.run_import("--toolchain", "old").stdout)
        failed = self.run_import("--tblgen", "old/llvm-tblgen", f"-I{INCLUDE}", code=2)
        self.assertIn("old/llvm-tblgen cannot read the headers in", failed.stderr)

    def test_another_import_keeps_the_user_s_settings_and_amendments(self):
        self.write(".ir-lsp.json", '{"dialects": ["own.json"], "exclude": ["old"]}')
        self.write("own.json", '{"version": 1, "dialects": []}')
        self.run_import("-Iinclude")
        settings = (self.folder / ".ir-lsp.json").read_text()
        dialects = [".ir-lsp/imported.json", "own.json", ".ir-lsp/amendments.json"]
        self.assertEqual(
            json.loads(settings), {"dialects": dialects, "exclude": ["old"], "includeFolders": ["include"]}
        )
        self.write(".ir-lsp.json", settings + "\n\n")
        self.write(".ir-lsp/amendments.json", '{"version": 2, "operations": {"toy.one": {"format": "`now`"}}}')
        self.run_import()
        self.assertEqual((self.folder / ".ir-lsp.json").read_text(), settings + "\n\n")
        self.assert_errors("toy.one now")

    def test_a_failed_or_interrupted_import_leaves_the_old_files(self):
        self.run_import()
        before = (self.folder / ".ir-lsp/imported.json").read_text()
        self.write("include/toy/Dialect.td", DIALECT + "syntax error")
        self.assertIn("TableGen refused every file", self.run_import(code=1).stderr)
        self.write("include/toy/Dialect.td", DIALECT + operation("three"))
        self.program("slow", 'case "$*" in *More.td) exec sleep 100;; esac; exec llvm-tblgen-22 "$@"')
        command = [SERVER, "dialect", "import", ".", "--tblgen", "./slow", f"-I{INCLUDE}"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as running:
            next(line for line in running.stderr if b"More.td" in line)
            running.send_signal(signal.SIGINT)
            self.assertNotEqual(running.wait(TIMEOUT), 0)
        self.write(".ir-lsp.json", "{,")
        self.assertIn("not valid JSON", self.run_import(code=2).stderr)
        self.assertEqual((self.folder / ".ir-lsp.json").read_text(), "{,")
        self.assertEqual((self.folder / ".ir-lsp/imported.json").read_text(), before)

    def test_a_folder_with_nothing_to_import(self):
        shutil.rmtree(self.folder / "include")
        self.assertIn("has no .td file that includes MLIR's", self.run_import(code=1).stderr)
        self.assertFalse((self.folder / ".ir-lsp.json").exists())

    def test_the_server_says_when_a_source_is_newer(self):
        self.run_import()
        later = time.time() + 5
        os.utime(self.folder / "lib/More.td", (later, later))
        self.assert_errors("toy.one")
        self.assertIn("More.td has changed since its import", self.client.notification("window/showMessage")["message"])

    def test_an_import_replaces_a_project_s_built_in_dialect(self):
        self.write("include/toy/Dialect.td", DIALECT.replace('"toy"', '"stablehlo"'))
        self.run_import()
        self.assert_errors("stablehlo.one\n«unknown-operation|stablehlo.add»")
