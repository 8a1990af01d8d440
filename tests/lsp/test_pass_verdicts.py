"""What each pass is said to have changed, held to the compilers' own dumps from before and after it."""

import collections
import itertools
import random
import re
import unittest

from client import ServerTest
from pass_logs import changed_lines, llc_log, mlir_log, opt_log, passes

MLIR_HEADER = re.compile(r"^// -----// IR Dump (Before|After) (.*) //----- //\n", re.MULTILINE)
LLVM_HEADER = re.compile(r"^(?:[;#] )?\*\*\* IR Dump (Before|After) (.*) \*\*\*:?\n", re.MULTILINE)


def dumps(header, log):
    """The texts before and after each pass, from a log that has both."""
    parts = header.split(log)[1:]
    before = []
    for when, text in zip(parts[::3], parts[2::3], strict=True):
        if when == "Before":
            before.append(text)
        else:
            yield before.pop(), text


Snapshot = collections.namedtuple("Snapshot", "text change")


def true_snapshots(*arguments):
    """The dump after each MLIR pass, with its header, and what that pass did."""
    both = mlir_log(*arguments, "--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "-o", "/dev/null")
    headers = [found[0] for found in MLIR_HEADER.finditer(both) if found[1] == "After"]
    return [
        Snapshot(header + after, "none" if before.strip() == after.strip() else "code")
        for header, (before, after) in zip(headers, dumps(MLIR_HEADER, both), strict=True)
    ]


def take_through(snapshots, pass_name):
    """Removes and returns the snapshots up to the first of this pass."""
    end = next(index for index, each in enumerate(snapshots) if f"({pass_name})" in each.text) + 1
    taken = snapshots[:end]
    del snapshots[:end]
    return taken


def schedule(jobs, thread_count, generator):
    """An order in which a pool of threads may print, of which one now and then runs far ahead."""
    waiting = collections.deque(map(collections.deque, jobs))
    running = [waiting.popleft() for _ in range(thread_count)]
    while running:
        job = running.pop(generator.randrange(len(running)))
        for _ in range(generator.choice([1] * 20 + [2, 3, 5, 100])):
            yield job.popleft()
            if not job and not waiting:
                break
            job = job or waiting.popleft()
        if job:
            running.append(job)


def function(name, addend):
    return f"""func.func @{name}(%x: index) -> index {{
      %a = arith.constant {addend} : index
      %b = arith.constant {addend} : index
      %y = affine.apply affine_map<(d0) -> (d0 floordiv {addend})>(%x)
      %z = arith.muli %y, %a : index
      %w = arith.muli %z, %b : index
      return %w : index
    }}"""


TIDY = "func.func @f(%x: index) -> index { return %x : index }"
UNUSED = "func.func private @unused() { return }"
MLIR_PROGRAMS = {
    "flat": (
        f"{function('f', 3)} {function('g', 5)} {UNUSED} func.func private @declared()",
        "func.func(cse,canonicalize,cse),symbol-dce,func.func(lower-affine,cse),convert-to-llvm,cse",
    ),
    "one name in several modules": (
        f"module @a {{ {function('f', 3)} {UNUSED} }} module @b {{ {TIDY} }} module @c {{ {function('f', 7)} }}",
        "builtin.module(func.func(cse,canonicalize),symbol-dce,func.func(lower-affine)),cse,canonicalize",
    ),
    "one name in many modules": (
        " ".join(f"module @m{n} {{ {function('f', 3 + n) if n % 3 else TIDY} {UNUSED * (n % 2)} }}" for n in range(6)),
        "builtin.module(func.func(cse,canonicalize),symbol-dce,func.func(lower-affine)),cse,canonicalize",
    ),
    "twins in modules without names": (
        f"module {{ {function('f', 3)} }} module {{ {function('f', 3)} }} module {{ {function('g', 4)} }}",
        "builtin.module(func.func(cse,lower-affine),canonicalize),symbol-dce",
    ),
}


class MlirTest(unittest.TestCase):
    def check(self, program, pipeline, *options):
        # The first pass changes nothing, and shows the state that the others start from.
        arguments = [program, "reconcile-unrealized-casts," + pipeline, "--mlir-disable-threading", *options]
        both = mlir_log(*arguments, "--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "-o", "/dev/null")
        truth = ["none" if before.strip() == after.strip() else "code" for before, after in dumps(MLIR_HEADER, both)]
        self.assertLess({"none", "code"}, {*truth, None})

        after = passes(mlir_log(*arguments, "--mlir-print-ir-after-all"))
        # The generic form numbers a function's values differently in a module and alone.
        idle = {"numbers": "none"} if "--mlir-print-op-generic" in options else {}
        self.assertEqual([idle.get(each["change"], each["change"]) for each in after], [None, *truth[1:]])
        timings = [when for when, _ in MLIR_HEADER.findall(both)]
        paired = [each["change"] for each, when in zip(passes(both), timings, strict=True) if when == "After"]
        self.assertEqual(paired, truth)

    def test_against_the_dumps_from_before_each_pass(self):
        for name, (program, pipeline) in MLIR_PROGRAMS.items():
            for options in ("", "--mlir-print-ir-module-scope", "--mlir-print-debuginfo", "--mlir-print-op-generic"):
                with self.subTest(name, options=options):
                    self.check(program, pipeline, *options.split())

    def share_judged_with_threads(self, program, pipeline, last_nested_pass, thread_count, orders):
        """Holds each verdict to the truth. The order is seeded, since that of real threads is not."""
        first, *rest = true_snapshots(program, "reconcile-unrealized-casts," + pipeline, "--mlir-disable-threading")
        jobs = [take_through(rest, last_nested_pass) for _ in range(program.count("module"))]
        verdicts = []
        for seed in range(orders):
            snapshots = [*schedule(jobs, thread_count, random.Random(seed)), *rest]
            listed = passes(first.text + "".join(each.text for each in snapshots))[1:]
            for each, found in zip(snapshots, listed, strict=True):
                self.assertIn(found["change"], (each.change, None), f"seed {seed}: {found}")
                verdicts.append(found["change"])
        return 1 - verdicts.count(None) / len(verdicts)

    def test_threads_give_no_wrong_verdict(self):
        for name, last_nested_pass, least_judged in (
            ("one name in several modules", "lower-affine", 1),
            ("one name in many modules", "lower-affine", 0.95),
            ("twins in modules without names", "canonicalize", 1),
        ):
            with self.subTest(name):
                judged = self.share_judged_with_threads(*MLIR_PROGRAMS[name], last_nested_pass, 3, orders=100)
                self.assertGreaterEqual(judged, least_judged)

    def test_threads_far_apart_give_no_wrong_verdict(self):
        pipeline = "builtin.module(func.func(cse,canonicalize,cse),symbol-dce,func.func(lower-affine)),cse"
        for kinds, least_judged in ((100, 0.85), (5, 0.5), (1, 0.5)):
            for name, thread_count in itertools.product(("", "@m{}"), (2, 16)):
                program = " ".join(f"module {name.format(n)} {{ {function('f', 3 + n % kinds)} }}" for n in range(100))
                with self.subTest(kinds=kinds, name=name, thread_count=thread_count):
                    judged = self.share_judged_with_threads(program, pipeline, "lower-affine", thread_count, orders=3)
                    self.assertGreaterEqual(judged, least_judged)

    def test_dumps_from_before_are_credited_to_the_pass_before(self):
        # As Triton prints them.
        options = ["--mlir-print-ir-before-all", "--mlir-print-ir-module-scope", "--mlir-print-debuginfo"]
        log = mlir_log(
            function("f", 3), "symbol-dce,cse,symbol-dce,lower-affine,cse", *options, "--mlir-disable-threading"
        )
        for listed in (passes(log), passes(log + log)[:5]):
            self.assertEqual(
                [(each["pass"].split()[0], each["change"]) for each in listed],
                [
                    ("Before", None),
                    ("SymbolDCE", "none"),
                    ("CSE", "code"),
                    ("SymbolDCE", "none"),
                    ("LowerAffinePass", "code"),
                ],
            )

    def test_the_next_compilation_is_not_compared_with_the_last(self):
        logs = [mlir_log(function(name, 3), "cse,convert-to-llvm,cse", "--mlir-print-ir-before-all") for name in "fgf"]
        self.assertEqual([each["change"] for each in passes("".join(logs))], [None, "code", "code"] * 3)

    def test_a_change_in_an_alias_changes_the_functions_that_use_it(self):
        template = (
            "// -----// IR Dump After P (p) //----- //\n#layout = #my.layout<{}>\nmodule {{\n"
            "  func.func @f() {{\n    my.use #layout\n  }}\n  func.func @g() {{\n    my.other\n  }}\n}}\n"
        )
        log = template.format(1) + template.format(2)
        self.assertEqual([passes(log, "--function", name)[1]["change"] for name in "fg"], ["code", "none"])
        self.assertEqual(changed_lines(log, 2), ["- my.use #my.layout<1>", "+ my.use #layout"])


def code_of(text):
    return re.sub(r"^(!|attributes #).*\n|(?<=[!#])\d+|;.*| +|\n", "", text, flags=re.MULTILINE)


class LlvmTest(ServerTest):
    def test_against_the_dumps_from_before_each_pass(self):
        for debug in (False, True):
            truth = list(dumps(LLVM_HEADER, opt_log("-print-before-all", "-print-after-all", debug=debug)))
            listed = passes(opt_log("-print-after-all", debug=debug))
            for each, (before, after) in list(zip(listed, truth, strict=True))[1:]:
                if code_of(before) != code_of(after):
                    self.assertEqual(each["change"], "code", each)
                elif before == after and each["change"] == "code":
                    self.assertIn("outside its loop", each["note"] or "", each)

    def test_pairs(self):
        log = opt_log("-print-before-all", "-print-after-all")
        after = [each for each, (when, _) in zip(passes(log), LLVM_HEADER.findall(log), strict=True) if when == "After"]
        for each, (before, text) in zip(after, dumps(LLVM_HEADER, log), strict=True):
            self.assertEqual(each["change"] == "none", before == text, each)

    def test_a_module_pass_is_not_blamed_for_the_passes_before_it(self):
        listed = passes(opt_log("-print-after-all"))
        idle = [each["change"] for each in listed if each["pass"] in ("CoroCleanupPass", "DeadArgumentEliminationPass")]
        self.assertEqual((len(idle), idle.count("code")), (2, 0))

    def test_a_loop_is_compared_with_its_blocks_in_the_function(self):
        log = opt_log("-print-after-all")
        hoist = next(each for each in passes(log, "--changed") if each["pass"] == "LICMPass")
        [added, removed] = changed_lines(log, hoist["snapshot"])
        self.assertRegex(added, r"\+ %\d+ = load i32, ptr @scale")
        self.assertEqual(added[1:], removed[1:])

    def test_machine_code(self):
        truth = dumps(LLVM_HEADER, llc_log("-print-before-all", "-print-after-all"))
        listed = passes(llc_log("-print-after-all"))
        machine = [(each, texts) for each, texts in zip(listed, truth, strict=True) if "# Machine code" in texts[1]]
        self.assertGreater(len(machine), 100)
        for each, (before, after) in machine:
            if re.sub(r"\d+B\t|\s", "", before) != re.sub(r"\d+B\t|\s", "", after):
                self.assertNotEqual(each["change"], "none", each)

    def test_what_the_compiler_prints_only_on_a_change_is_never_unchanged(self):
        for log in (opt_log, llc_log):
            for mode in ("quiet", "diff-quiet", "cdiff-quiet"):
                with self.subTest(log.__name__, mode=mode):
                    document = self.open(log(f"-print-changed={mode}"), "llvm")
                    self.assertEqual(document.errors, [])
                    listed = document.request("ir/snapshots")
                    self.assertGreater(len(listed), 20)
                    self.assertEqual([each["title"] for each in listed if each["unchanged"]], [])

    def test_numbers_and_code(self):
        def verdict(body):
            template = "; *** IR Dump After P on f ***\ndefine i32 @f(i32 %0, i32 %1) #0 {{\n{}\n}}\n"
            log = template.format("  %3 = sub i32 %0, %1, !dbg !4\n  ret i32 %3") + template.format(body)
            last = self.open(log, "llvm").request("ir/snapshots")[1]
            return last["unchanged"], last["change"], last["added"], last["removed"]

        self.assertEqual(verdict("  %3 = sub i32 %0, %1, !dbg !4\n  ret i32 %3"), (True, "none", 0, 0))
        self.assertEqual(verdict("  %7 = sub i32 %0, %1, !dbg !9\n  ret i32 %7"), (False, "numbers", 0, 0))
        self.assertEqual(verdict("  %3 = sub i32 %1, %0, !dbg !4\n  ret i32 %3"), (False, "code", 1, 1))
        self.assertEqual(
            verdict("  %3 = freeze i32 0\n  %4 = sub i32 %0, %1, !dbg !4\n  ret i32 %4"), (False, "code", 1, 0)
        )

    def test_what_is_not_understood_is_compared_as_text(self):
        log = "".join(f"*** IR Dump After P{n} on f ***\n{word}\n" for n, word in enumerate(["a b", "a b", "a c"]))
        self.assertEqual([each["change"] for each in passes(log)], [None, "none", "code"])

    def test_a_log_as_users_save_it(self):
        log = opt_log("-print-after-all")
        self.assertEqual(passes("\ufeff" + log.replace("\n", "\r\n").rstrip()), passes(log))


if __name__ == "__main__":
    unittest.main()
