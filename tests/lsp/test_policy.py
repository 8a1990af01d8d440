"""What makes `check` fail: versions, severities, exclusions, comments and --werror."""

import json

from test_dialects import CommandTest

WRONG = "%r = arith.addi %f, %f : f32"
NEW_CLAUSE = "%m = memref.alloc() placement = 64 : memref<4xf32>"


class PolicyTest(CommandTest):
    def found(self, *lines, code, arguments=(), path="a.mlir", **project):
        self.write(".ir-lsp.json", json.dumps(project))
        self.write(path, "\n".join(["func.func @f(%f: f32) {", *lines, "return\n}"]))
        output = self.run_with(code, "check", "--json", *arguments, path).stdout
        return [f"{d['severity']} {d['code']}" for d in json.loads(output)]

    def test_one_strange_operation_does_not_excuse_the_others(self):
        for strange in ["other.op", "arith.adid", "arith.adid\narith.mlui", "arith.frobnicate", NEW_CLAUSE]:
            with self.subTest(strange):
                self.assertEqual(self.found(WRONG, strange, code=1)[0], "error type-constraint")

    def test_two_show_another_version_of_mlir(self):
        for signs in [("arith.frobnicate", NEW_CLAUSE), ("transform.apply_patterns.vector.evaporate",) * 2]:
            self.assertEqual(self.found(WRONG, *signs, code=0)[0], "warning type-constraint")

    def test_clauses_and_flags_of_another_version(self):
        for line in [NEW_CLAUSE, "gpu.barrier fence [1]", "rocdl.sched.barrier none", "%r = arith.negf exact %f : f32"]:
            self.assertEqual(self.found(line, code=0), ["warning operation-syntax"])
        self.assertEqual(self.found("%r = arith.negf f : f32", code=1), ["error operation-syntax"])

    def test_a_stated_version_decides(self):
        self.assertEqual(self.found(NEW_CLAUSE, code=1, mlir=22), ["error operation-syntax"])
        self.assertEqual(self.found(WRONG, "arith.frobnicate", code=0, mlir=24), ["warning type-constraint"])

    def test_werror(self):
        self.assertEqual(self.found("arith.adid", code=0), ["warning unknown-operation"])
        self.assertEqual(self.found("arith.adid", code=1, arguments=["--werror"]), ["error unknown-operation"])

    def test_severities(self):
        severity = {"type-constraint": "info", "unknown-operation": "off", "unused-result": "error"}
        found = self.found(WRONG, "arith.adid", "%n = arith.negf %f : f32", code=1, severity=severity)
        self.assertEqual(found, ["info type-constraint", "error unused-result"])

    def test_a_code_that_is_off_does_not_use_up_the_limit(self):
        many = [f'"a.use"(%gone{i}) : (i1) -> ()' for i in range(1100)]
        self.assertEqual(
            self.found(*many, WRONG, code=1, severity={"undefined-value": "off"}), ["error type-constraint"]
        )

    def test_comments(self):
        for lines in [
            [WRONG + " // ir-lsp: ignore type-constraint"],
            [WRONG + " // ir-lsp: ignore arity, type-constraint until it is mended\r"],
            ["  // ir-lsp: ignore type-constraint", WRONG],
        ]:
            self.assertEqual(self.found(*lines, code=0), [])
        for lines in [
            [WRONG + " // ir-lsp: ignore arity but not type-constraint"],
            ["other.op // ir-lsp: ignore type-constraint", WRONG],
        ]:
            self.assertEqual(self.found(*lines, code=1), ["error type-constraint"])
        self.run_with(0, "check", self.write("a.ll", "@g = global ptr @gone ; ir-lsp: ignore undefined-symbol\n"))

    def test_excluded_paths(self):
        path = "test/old/bad-1.mlir"
        for pattern in [
            "test",
            "old/",
            "./test/old",
            "bad-?.mlir",
            "*.mlir",
            "test/*/bad*",
            "**/old/*",
            "test/**/*.mlir",
        ]:
            self.assertEqual(self.found(WRONG, code=0, path=path, exclude=[pattern]), [], pattern)
        for pattern in ["tes", "/old", "old/bad-1.mlir", "test/*.mlir", "*.ll"]:
            self.assertEqual(len(self.found(WRONG, code=1, path=path, exclude=[pattern])), 1, pattern)

    def test_mistakes_in_the_project_file_are_named(self):
        self.write("a.mlir", "")
        for project, words in [
            ({"mlir": "new"}, "mlir must be a major version"),
            ({"severity": {"typo": "off"}}, 'there is no diagnostic code "typo"'),
            ({"severity": {"arity": "loud"}}, "severity.arity must be one of"),
            ({"exclude": "test"}, "exclude must be a list"),
        ]:
            self.write(".ir-lsp.json", json.dumps(project))
            self.assertIn(words, self.run_with(2, "check", "a.mlir").stderr)

    def test_the_server_follows_the_project_file(self):
        self.write(".ir-lsp.json", '{"severity": {"unknown-operation": "off"}, "exclude": ["old"]}')
        self.assert_errors("arith.adid")
        self.assertEqual(self.open("%", uri=(self.folder / "old/a.mlir").as_uri()).diagnostics, [])

    def test_extensions_that_other_formats_share(self):
        self.run_with(1, "check", self.write("a.fir", "func.func @f() {}"))
        self.run_with(
            0, "check", self.write("a.cir", "!s = !cir.int<s, 32>"), self.write("a.llir", "declare void @f()")
        )
        self.assertIn("cannot tell", self.run_with(2, "check", self.write("b.fir", "FIRRTL version 4.0.0")).stderr)
