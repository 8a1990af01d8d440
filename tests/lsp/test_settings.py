"""Settings, project files and the external verifier."""

import json
import os
import select
import shutil
import signal
import sys
import tempfile
import unittest
from pathlib import Path

from client import CAPABILITIES, TIMEOUT, ServerTest

SHOW = "window/showMessage"
USES_TOY = '%a = "toy.make"() : () -> i8\n'
VALID = "define i8 @f() {\n  ret i8 0\n}\n"


def toy_dialect(constraint):
    operation = {"name": "make", "results": [{"name": "result", "constraint": constraint}]}
    return json.dumps({"version": 1, "dialects": [{"name": "toy", "operations": [operation]}]})


class FolderTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.folder = Path(tempfile.mkdtemp(suffix=" é")).resolve()
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft")
        draft.write_text(content)
        return draft.replace(path)

    def configure(self, settings):
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"ir-lsp": settings}})


class DialectTest(FolderTest):
    def open_toy(self):
        return self.open(USES_TOY, uri=(self.folder / "deep" / "a.mlir").as_uri())

    def assert_becomes(self, document, codes):
        document.await_diagnostics()
        self.assertEqual([error["code"] for error in document.errors], codes)

    def test_project_files_are_watched(self):
        document = self.open_toy()
        self.assertEqual(document.errors, [])
        self.write("toy.json", toy_dialect("float"))
        project = self.write(".ir-lsp.json", '{"dialects": ["toy.json"]}')
        self.assert_becomes(document, ["type-constraint"])
        self.assertEqual(self.open(USES_TOY).errors, [])
        self.write("toy.json", toy_dialect("signless"))
        self.assert_becomes(document, [])
        self.write("toy.json", toy_dialect("index"))
        self.assert_becomes(document, ["type-constraint"])
        project.unlink()
        self.assert_becomes(document, [])

    def test_a_bad_file_is_named_and_the_rest_works(self):
        self.write("bad.json", "{")
        self.write("toy.json", toy_dialect("float"))
        os.mkfifo(self.folder / "pipe.json")
        self.write(".ir-lsp.json", '{"dialects": ["pipe.json", "bad.json", "gone.json", "toy.json"]}')
        self.assertEqual(len(self.open_toy().errors), 1)
        for words in ["pipe.json: not a regular file", "bad.json: .*not valid JSON", "gone.json: .*No such file"]:
            self.assertRegex(self.client.notification(SHOW)["message"], words)

    def test_a_bad_project_file_is_named(self):
        for content, words in [("{", "not valid JSON"), ("[ ]", "JSON object"), ('{"dialects": "a"}', "list of paths")]:
            self.write(".ir-lsp.json", content)
            self.open_toy()
            self.assertRegex(self.client.notification(SHOW)["message"], r"\.ir-lsp\.json: .*" + words)

    def test_pushed_settings_replace_earlier_ones(self):
        document = self.open_toy()
        self.configure({"dialects": [str(self.write("toy.json", toy_dialect("float")))]})
        self.assert_becomes(document, ["type-constraint"])
        self.configure({})
        self.assert_becomes(document, [])

    def test_pulled_settings_with_paths_from_the_root(self):
        self.write("toy.json", toy_dialect("float"))
        self.client = self.start(initialize=False, answers={"workspace/configuration": [{"dialects": ["toy.json"]}]})
        capabilities = {**CAPABILITIES, "workspace": {"configuration": True}}
        self.client.request("initialize", {"rootUri": self.folder.as_uri(), "capabilities": capabilities})
        self.client.notify("initialized", {})
        self.client.notification("workspace/configuration")
        self.assertEqual(len(self.open(USES_TOY).errors), 1)

    def test_a_setting_of_the_wrong_type_is_named(self):
        self.configure({"inlayHints": {"types": "no"}, "verifier": {"llvm": "opt", "timeoutSeconds": 0}})
        for name in ["inlayHints.types", "verifier.timeoutSeconds", "verifier.llvm"]:
            self.assertIn(name + " must be", self.client.notification(SHOW)["message"])


class VerifierTest(FolderTest):
    def script(self, code):
        return [sys.executable, "-c", "import sys, time\npath = sys.argv[-1]\n" + code]

    def saved(self, text, language="llvm", name="$(a b).ll"):
        document = self.open(text, language, self.write(name, text).as_uri())
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": document.uri}})
        return document

    def test_errors_are_merged_until_the_next_edit(self):
        lines = [
            "tool: {0}:2:3: error: the same line",
            "{0}:1:8: error: theirs",
            "{0}:1:8: error: theirs",
            "{0}:3:1: note: aside",
            "/other{0}:3:1: error: elsewhere",
            "warning: 3: 1: other form",
        ]
        self.configure({"verifier": {"llvm": self.script(f"sys.exit('\\n'.join({lines}).format(path))")}})
        document = self.saved(VALID.replace("0", "%missing"))
        own, *external = document.await_diagnostics()
        self.assertEqual(
            [(d["code"], d["severity"], d["message"], document.text_of(d["range"])) for d in external],
            [("external", 1, "theirs", "i8"), ("external", 2, "other form", "}")],
        )
        self.assertEqual(document.replace_all(document.text + "\n"), [own])

    def test_nothing_runs_in_an_untrusted_workspace(self):
        verifier = {"llvm": self.script("open(path + '.ran', 'x')\nsys.exit('it ran')")}
        self.configure({"verifier": verifier, "trusted": False})
        self.saved(VALID, name="first.ll")
        self.assertIn("Trust it to use the external verifier", self.client.notification(SHOW)["message"])
        self.saved(VALID, name="second.ll")
        self.configure({"verifier": verifier})
        self.saved(VALID, name="third.ll")
        self.assertIn("it ran", self.client.notification(SHOW)["message"])
        self.assertEqual([path.name for path in self.folder.glob("*.ran")], ["third.ll.ran"])

    def test_a_time_limit_and_no_delay_meanwhile(self):
        self.configure({"verifier": {"llvm": self.script("time.sleep(600)"), "timeoutSeconds": 0.5}})
        self.assertTrue(self.saved(VALID).request("documentSymbol"))
        self.assertIn("stopped after 0.5 s", self.client.notification(SHOW)["message"])

    def test_a_running_verifier_ends_with_the_server(self):
        self.configure({"verifier": {"llvm": self.script("time.sleep(600)"), "timeoutSeconds": 600}})
        self.assertTrue(self.saved(VALID).request("documentSymbol"))
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(TIMEOUT), 1)

    def test_a_signal_ends_the_verifier_too(self):
        for number in [signal.SIGTERM, signal.SIGINT, signal.SIGHUP]:
            with self.subTest(number.name):
                # The pipe is open for as long as the verifier lives.
                pipe = self.folder / number.name
                os.mkfifo(pipe)
                verifier = self.script(f"pipe = open({str(pipe)!r}, 'w')\ntime.sleep(600)")
                self.client = self.start(settings={"verifier": {"llvm": verifier, "timeoutSeconds": 600}})
                self.saved(VALID)
                with pipe.open() as alive:
                    self.client.kill(number)
                    self.assertEqual(select.select([alive], [], [], TIMEOUT)[0], [alive])

    def test_a_failure_without_a_place_is_shown(self):
        self.configure({"verifier": {"llvm": self.script("sys.exit('module is broken')")}})
        self.saved(VALID)
        self.assertIn("module is broken", self.client.notification(SHOW)["message"])

    def test_the_flag_and_a_missing_program(self):
        self.client = self.start(
            arguments=["--verifier", f"llvm={self.folder}/none"], settings={"verifier": {"llvm": []}}
        )
        self.saved(VALID)
        self.assertRegex(self.client.notification(SHOW)["message"], "cannot run .*none: no such file")

    def test_a_project_file_cannot_name_one(self):
        marker = self.folder / "ran"
        self.write(".ir-lsp.json", json.dumps({"verifier": {"llvm": self.script(f"open({str(marker)!r}, 'w')")}}))
        self.configure({"verifier": {"spirv": self.script("time.sleep(0.5); sys.exit(1)")}})
        self.saved(VALID)
        self.saved("", "spirv", "later.spvasm").await_diagnostics()
        self.assertFalse(marker.exists())

    @unittest.skipUnless(shutil.which("mlir-opt-22"), "mlir-opt-22 is not installed")
    def test_mlir_opt(self):
        self.client = self.start(settings={"verifier": {"mlir": ["mlir-opt-22"]}})
        (error,) = self.saved(USES_TOY, "mlir", "a b.mlir").await_diagnostics()
        self.assertEqual(error["code"], "external")
        self.assertIn("unregistered dialect", error["message"])
