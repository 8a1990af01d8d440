"""What users stored and scripted with release 257e44e keeps working: today's answers contain that release's.

An answer may gain keys and diagnostics, and a message may be worded anew. record_release.py says how the
record is made.
"""

import json
import shutil
import tempfile
import unittest
from pathlib import Path

import client
import release

RECORD = json.loads(release.RECORD.read_text())
PROSE = {"message", "tooltip"}


def are_diagnostics(value):
    return isinstance(value, list) and any(isinstance(item, dict) and "code" in item for item in value)


def differences(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{path}.{key} is gone"
            elif key not in PROSE:
                yield from differences(value, new[key], f"{path}.{key}")
    elif are_diagnostics(old) and isinstance(new, list):
        for diagnostic in old:
            if all(any(differences(diagnostic, candidate)) for candidate in new):
                yield f"{path} lacks {diagnostic}, and has {new}"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new or type(old) is not type(new):
        yield f"{path} was {old!r} and is {new!r}"


class CompatibilityTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        release.write_files(self.folder, RECORD["files"])

    def assert_answers_hold(self, wanted):
        exchanges = [exchange for exchange in RECORD["exchanges"] if wanted(exchange["question"])]
        self.assertTrue(exchanges)
        for exchange in exchanges:
            with self.subTest(exchange["question"]):
                answer = release.ask(self.folder, exchange["question"])
                self.assertEqual("\n".join(differences(exchange["answer"], answer)), "")

    def test_commands_flags_output_and_codes(self):
        self.assert_answers_hold(lambda question: "file" not in question and "then" not in question)

    @unittest.skipUnless(shutil.which("llvm-tblgen-22") and Path("/usr/lib/llvm-22/include/mlir").exists(), "no MLIR")
    def test_import(self):
        self.assert_answers_hold(lambda question: "then" in question)

    def test_requests_settings_and_project_files(self):
        self.assert_answers_hold(lambda question: "file" in question)

    def test_names_in_the_editors(self):
        today = release.editor_names(client.ROOT)
        for kind, names in RECORD["editors"].items():
            with self.subTest(kind):
                self.assertTrue(names)
                self.assertLessEqual(set(names), set(today[kind]))

    def test_a_mistyped_operation_keeps_its_code_though_it_has_become_an_error(self):
        question = {"arguments": ["check", "--json", "mistyped.mlir"], "reads": "json"}
        [found] = release.ask(self.folder, question)["output"]
        self.assertEqual((found["code"], found["severity"]), ("unknown-operation", "error"))
        (self.folder / ".ir-lsp.json").write_text('{"severity": {"unknown-operation": "warning"}}')
        self.assertEqual(release.ask(self.folder, question)["status"], 0)

    def test_a_loss_or_a_change_is_noticed(self):
        old = {"a": [{"b": 1, "message": "x"}]}
        self.assertFalse(list(differences(old, {"a": [{"b": 1, "c": 2, "message": "y"}], "d": 3})))
        for items in [[], [{"b": 1}], [{"b": 2, "message": "x"}], [{"b": True, "message": "x"}]]:
            self.assertTrue(list(differences(old, {"a": items})))
        self.assertFalse(list(differences([{"code": "a"}], [{"code": "b"}, {"code": "a"}])))
        self.assertTrue(list(differences([{"code": "a"}], [{"code": "b"}])))
