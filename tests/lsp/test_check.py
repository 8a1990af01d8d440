"""The command line, and `ir-lsp check`."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from client import ON_WINDOWS, SERVER, TIMEOUT
from test_settings import USES_TOY, VALID, toy_dialect

BROKEN = "define i8 @f() {\n\t%a = add i8 1, %missing\n\t%a = add i8 1, 2\n\tret i8 %a\n}\n"


class CheckTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, content):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def run_with(self, code, *arguments, text=""):
        result = subprocess.run(
            [SERVER, *arguments], input=text, capture_output=True, encoding="utf-8", cwd=self.folder, timeout=TIMEOUT
        )
        self.assertEqual(result.returncode, code, result.stdout + result.stderr)
        return result

    def test_help_and_version(self):
        self.assertIn("ir-lsp check", self.run_with(0, "--help").stdout)
        self.assertIn("--hints", self.run_with(0, "check", "--help").stdout)
        self.assertIn("--tblgen", self.run_with(0, "dialect", "import", "--help").stdout)
        self.assertRegex(self.run_with(0, "--version").stdout, r"^ir-lsp \d+\.\d+\.\d+\n$")

    def test_usage_errors(self):
        for line, words in [
            ("chek", "unknown command"),
            ("--tcp", "unknown option"),
            ("check", "needs a file"),
            ("check -", "needs --language"),
            ("check --language c a.ll", "expected one of"),
            ("check a.ll --dialect", "needs a file"),
            ("check --fast a.ll", "no option"),
            ("--verifier opt", "LANGUAGE=PROGRAM"),
        ]:
            self.assertIn(words, self.run_with(2, *line.split()).stderr)

    def test_the_options_that_clients_pass(self):
        self.assertEqual(self.run_with(1, "--stdio", "--clientProcessId=1").stderr, "")

    def test_tritons_extensions(self):
        self.run_with(0, "check", self.write("a.ttir", "module {}"), self.write("a.ttgir", "module {}"))

    def test_a_valid_file_prints_nothing(self):
        self.assertEqual(self.run_with(0, "check", self.write("a é.LL", VALID)).stdout, "")
        self.assertEqual(self.run_with(0, "check", "--json", "--", self.write("-a.ll", "")).stdout, "[]\n")

    def test_source_lines_and_carets(self):
        lines = self.run_with(1, "check", self.write("a.ll", BROKEN)).stdout.splitlines()
        self.assertRegex(lines[0], r"^a\.ll:2:17: error: .*%missing.* \[undefined-value\]$")
        self.assertEqual(lines[1:3], ["\t%a = add i8 1, %missing", "\t" + " " * 15 + "^~~~~~~~"])
        self.assertRegex(lines[6], r"^a\.ll:2:2: note: ")

    def test_a_bom_and_crlf_change_nothing(self):
        text = "@a = global ptr @b\n" + BROKEN
        outputs = [
            self.run_with(1, "check", self.write("a.ll", each)).stdout
            for each in [text, "\ufeff" + text.replace("\n", "\r\n").rstrip()]
        ]
        self.assertEqual(*outputs)

    def test_long_lines_and_control_characters(self):
        text = '@"' + "é" * 999 + '\x1b" = global ptr @b ; ' + "é" * 999
        _, source, marks = self.run_with(1, "check", "--language=llvm", "-", text=text).stdout.splitlines()
        self.assertRegex(source, r'^\.\.\.é+\?" = global ptr @b ; é+\.\.\.$')
        self.assertEqual(marks.index("^"), source.index("@b"))

    def test_json_keeps_the_order_of_many_files(self):
        names = [self.write(f"{n}.ll", BROKEN if n % 2 else VALID) for n in range(40)]
        found = json.loads(self.run_with(1, "check", "--json", *names).stdout)
        self.assertEqual([each["file"] for each in found[::2]], names[1::2])
        self.assertEqual(
            [found[0][key] for key in ["severity", "code", "line", "column", "endLine", "endColumn"]],
            ["error", "undefined-value", 2, 17, 2, 25],
        )
        self.assertEqual(found[1]["related"][0]["line"], 2)

    def test_hints_only_on_request(self):
        name = self.write("a.ll", VALID.replace("  ret", "  %unused = add i8 1, 2\n  ret"))
        self.assertEqual(self.run_with(0, "check", name).stdout, "")
        self.assertIn("[unused-result]", self.run_with(0, "check", "--hints", name).stdout)

    def test_unreadable_files_are_named_and_the_others_checked(self):
        causes = {
            "gone.ll": "No such file",
            ".": "Permission denied" if ON_WINDOWS else "Is a directory",
            self.write("a.txt", ""): "--language",
            self.write("a.mlir", b"ML\xefR\x0d"): "MLIR bytecode",
            self.write("b.ll", b"BC\xc0\xde"): "bitcode",
            self.write("a.spv", b"\x03\x02\x23\x07"): "SPIR-V binary",
            self.write("c.ll", VALID.encode("utf-16")): "UTF-16",
            self.write("d.ll", VALID.encode("utf-16-be")): "UTF-16",
        }
        result = self.run_with(2, "check", *causes, self.write("e.ll", BROKEN))
        self.assertIn("e.ll:2:17", result.stdout)
        self.assertEqual(len(result.stderr.splitlines()), len(causes))
        for line, (name, cause) in zip(result.stderr.splitlines(), causes.items(), strict=True):
            self.assertRegex(line, f"^ir-lsp: {name}: .*{cause}")

    def test_too_large_a_file(self):
        with open(self.folder / "a.ll", "wb") as sparse:
            sparse.truncate(2**30 + 1)
        self.assertIn("1 GiB", self.run_with(2, "check", "a.ll").stderr)

    def test_dialect_files(self):
        name = self.write("a.mlir", USES_TOY)
        self.run_with(0, "check", name)
        self.run_with(1, "check", "--dialect", self.write("toy.json", toy_dialect("float")), name)
        self.assertIn("bad.json", self.run_with(2, "check", "--dialect", self.write("bad.json", "{"), name).stderr)
        self.write(".ir-lsp.json", '{"dialects": ["toy.json"]}')
        self.run_with(1, "check", name)
        self.run_with(1, "check", "--language", "mlir", "-", text=USES_TOY)
        self.run_with(0, "check", "--dialect", self.write("other.json", toy_dialect("signless")), name)
