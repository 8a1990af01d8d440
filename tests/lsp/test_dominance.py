"""ir/dominance, ir/controlFlow, the type hierarchy and `ir-lsp cfg`."""

import json
import subprocess
import unittest

from client import SERVER, ResponseError, ServerTest
from samples import ENDLESS, IRREDUCIBLE, LOOP, SYNTAX, at, block_name, plain, render

NESTED = """\
func.func @f(%c: i1) {
  «before|my.before»
  «loop|my.loop» {
    «first|my.first»
    «second|my.second»
  }
  «after|my.after»
  return
}
func.func @g() {
  «elsewhere|return»
}
«outside|my.global»"""


def indices(blocks):
    return sorted(block["index"] for block in blocks)


def side(answer):
    immediate = answer["immediate"] and answer["immediate"]["index"]
    return immediate, indices(answer["children"]), indices(answer["dominated"]), indices(answer["frontier"])


def relation(document, first, second):
    """The relations that hold, and the nearest common dominator."""
    answer = document.request("ir/dominance", position=at(document, first), other=at(document, second))["relation"]
    common = answer.pop("nearestCommonDominator")
    return {name for name, holds in answer.items() if holds}, common and common["index"]


PROPERLY = {"dominates", "properlyDominates"}
IMMEDIATELY = PROPERLY | {"immediatelyDominates"}


class DominanceTest(ServerTest):
    def each_language(self, graph):
        return [(language, self.open(render(graph, language), language)) for language in SYNTAX]

    def test_both_sides(self):
        for language, document in self.each_language(LOOP):
            with self.subTest(language):
                answer = document.request("ir/dominance", position=at(document, "label1"))
                self.assertEqual(answer["block"]["name"], block_name(language, 1))
                self.assertEqual(answer["block"]["selectionRange"], document.named["label1"])
                self.assertEqual(answer["block"]["range"]["end"], document.named["branch1"]["end"])
                self.assertNotIn("operation", answer)
                self.assertTrue(answer["reachable"])
                self.assertEqual(side(answer["dominance"]), (0, [2, 3, 4], [1, 2, 3, 4, 5], [1]))
                self.assertEqual(side(answer["postDominance"]), (4, [0], [0, 1], [4]))

                answer = document.request("ir/dominance", position=at(document, "branch6"))
                self.assertEqual(answer["operation"], document.named["branch6"])
                self.assertFalse(answer["reachable"])
                self.assertEqual(side(answer["dominance"]), (None, [], [], []))

    def test_two_positions(self):
        for language, document in self.each_language(LOOP):
            with self.subTest(language):
                self.assertEqual(relation(document, "label1", "label4"), (IMMEDIATELY, 1))
                self.assertEqual(relation(document, "op0", "op4"), (PROPERLY, 0))
                self.assertEqual(relation(document, "op2", "op3"), (set(), 1))
                self.assertEqual(relation(document, "op4", "op2"), ({"postDominates"}, 1))
                self.assertEqual(relation(document, "op2", "op2"), ({"dominates", "postDominates"}, 2))
                self.assertEqual(relation(document, "op2", "branch2"), (IMMEDIATELY, 2))
                self.assertEqual(relation(document, "label2", "branch2"), (PROPERLY, 2))
                self.assertEqual(relation(document, "branch2", "op2"), ({"postDominates"}, 2))
                self.assertEqual(relation(document, "op0", "op6"), (set(), None))

    def test_nested_regions(self):
        document = self.open(NESTED)
        self.assertEqual(relation(document, "before", "second"), (PROPERLY, 0))
        self.assertEqual(relation(document, "loop", "first"), (IMMEDIATELY, 0))
        self.assertEqual(relation(document, "loop", "second"), (PROPERLY, 0))
        self.assertEqual(relation(document, "first", "second"), (IMMEDIATELY, 0))
        self.assertEqual(relation(document, "first", "after"), (set(), 0))
        self.assertEqual(relation(document, "after", "first"), ({"postDominates"}, 0))
        self.assertEqual(relation(document, "before", "elsewhere"), (set(), None))
        self.assertEqual(relation(document, "before", "outside"), (set(), None))
        self.assertEqual(document.request("ir/controlFlow", position=at(document, "first"))["function"], "@f")
        for method in ("ir/dominance", "ir/controlFlow", "prepareTypeHierarchy"):
            self.assertIsNone(document.request(method, position=at(document, "outside")))

    def test_control_flow(self):
        for language, document in self.each_language(LOOP):
            with self.subTest(language):
                flow = document.request("ir/controlFlow", position=at(document, "op3"))
                summary = [flow[key] for key in ("function", "current", "blockCount", "truncated", "irreducible")]
                self.assertEqual(summary, [SYNTAX[language].function, 3, 7, False, []])

                def column(key, blocks=flow["blocks"]):
                    return [block[key] for block in blocks]

                self.assertEqual(column("index"), list(LOOP))
                self.assertEqual(column("successors"), list(LOOP.values()))
                self.assertEqual(column("predecessors"), [[], [0, 4], [1], [1], [2, 3], [4, 6], []])
                self.assertEqual(column("immediateDominator"), [None, 0, 1, 1, 1, 4, None])
                self.assertEqual(column("immediatePostDominator"), [1, 4, 4, 4, 5, None, 5])
                self.assertEqual(column("loop"), [None, 0, 0, 0, 0, None, None])
                self.assertEqual(column("reachable"), [True] * 6 + [False])
                loop = {"header": 1, "depth": 1, "parent": None, "blocks": [1, 2, 3, 4], "blockCount": 4}
                self.assertEqual(flow["loops"], [{**loop, "backEdges": [[4, 1]]}])

    def flow(self, graph, mark="op0", /, **params):
        document = self.open(render(graph, "llvm"), "llvm")
        return document.request("ir/controlFlow", position=at(document, mark), **params)

    def test_blocks_are_in_reverse_postorder(self):
        blocks = self.flow({0: [3], 1: [], 2: [1], 3: [4, 1], 4: [1]})["blocks"]
        self.assertEqual([block["index"] for block in blocks], [0, 3, 4, 1, 2])

    def test_nested_irreducible_and_endless_loops(self):
        loops = self.flow({0: [1], 1: [2], 2: [2, 3], 3: [1, 4], 4: []})["loops"]
        found = [[loop[key] for key in ("header", "depth", "parent", "blocks", "blockCount")] for loop in loops]
        self.assertEqual(found, [[1, 1, None, [1, 3], 3], [2, 2, 0, [2], 1]])
        flow = self.flow(IRREDUCIBLE)
        [region] = flow["irreducible"]
        self.assertEqual((flow["loops"], sorted(region["entries"]), sorted(region["blocks"])), ([], [1, 2], [1, 2]))
        self.assertIsNone(self.flow(ENDLESS)["blocks"][1]["immediatePostDominator"])

    def test_limit_keeps_the_nearest_blocks(self):
        flow = self.flow({block: [block + 1] for block in range(50)} | {50: []}, "op20", limit=5)
        self.assertEqual(
            (indices(flow["blocks"]), flow["blockCount"], flow["truncated"]), ([18, 19, 20, 21, 22], 51, True)
        )

    def test_nearness_in_a_tree(self):
        diamond = {0: [1, 2], 1: [3], 2: [4], 3: [5], 4: [5], 5: []}
        for graph, mark, nearest in [
            ("cfg", "op0", [0, 1]),
            ("dominators", "op5", [0, 5]),
            ("post-dominators", "op0", [0, 5]),
        ]:
            self.assertEqual(indices(self.flow(diamond, mark, limit=2, graph=graph)["blocks"]), nearest)
        two_exits = self.flow({0: [1, 2], 1: [], 2: []}, "op1", limit=2, graph="post-dominators")
        self.assertEqual(len(two_exits["blocks"]), 2)

    def test_bad_parameters(self):
        document = self.open(render(LOOP, "mlir"))
        flows = [
            ("ir/controlFlow", params) for params in ({"limit": 0}, {"limit": "9"}, {"graph": "tree"}, {"graph": 1})
        ]
        for method, params in [*flows, ("ir/dominance", {"other": 1})]:
            with self.assertRaises(ResponseError) as raised:
                document.request(method, position=at(document, "op0"), **params)
            self.assertEqual(raised.exception.code, -32602)

    def test_answers_follow_edits_and_survive_a_broken_line(self):
        for language, branch in [("mlir", "cf.br ^b5"), ("llvm", "br label %b5")]:
            document = self.open(render(LOOP, language), language)
            self.assertEqual(len(document.request("ir/controlFlow", position=at(document, "op0"))["loops"]), 1)
            document.edit(document.named["branch4"], branch)
            self.assertTrue(document.edit(document.named["op2"], "( ="))
            self.assertEqual(document.request("ir/controlFlow", position=at(document, "op0"))["loops"], [])
            self.assertEqual(relation(document, "label1", "label4"), (IMMEDIATELY, 1))

    def test_type_hierarchy_is_the_dominator_tree(self):
        for language, document in self.each_language(LOOP):
            with self.subTest(language):
                [item] = document.request("prepareTypeHierarchy", position=at(document, "op1"))
                children = self.client.request("typeHierarchy/subtypes", {"item": item})
                self.assertEqual(
                    sorted(child["name"] for child in children), [block_name(language, b) for b in (2, 3, 4)]
                )
                self.assertEqual(self.client.request("typeHierarchy/supertypes", {"item": children[0]}), [item])
                [entry] = self.client.request("typeHierarchy/supertypes", {"item": item})
                self.assertEqual(self.client.request("typeHierarchy/supertypes", {"item": entry}), [])

    def test_type_hierarchy_of_blocks_without_labels(self):
        document = self.open("define void @f() {\n  br label %1\n  ret ‸void\n}", "llvm")
        [item] = document.request("prepareTypeHierarchy")
        [entry] = self.client.request("typeHierarchy/supertypes", {"item": item})
        self.assertEqual((item["name"], entry["name"]), ("%1", "%0"))
        self.assertEqual(self.client.request("typeHierarchy/subtypes", {"item": entry}), [item])


def cfg(text, language, *arguments):
    command = [SERVER, "cfg", "-", "--language", language, *arguments]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)


class CommandTest(unittest.TestCase):
    def test_dot(self):
        result = cfg(plain({0: [1], 1: [1], 2: []}, "mlir"), "mlir", "--function", "@f")
        expected = """\
digraph "@f" {
  node [shape=box, fontname=monospace];
  n0 [label="^b0"];
  n1 [label="^b1"];
  n2 [label="^b2", style=dashed];
  n0 -> n1;
  n1 -> n1 [style=dashed];
}
"""
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, expected, ""))

    def test_each_graph_as_json(self):
        graphs = {
            "cfg": [[block, target] for block, targets in LOOP.items() for target in targets],
            "dominators": [[0, 1], [1, 2], [1, 3], [1, 4], [4, 5]],
            "post-dominators": [[1, 0], [4, 1], [4, 2], [4, 3], [5, 4], [5, 6]],
        }
        for language in SYNTAX:
            for graph, edges in graphs.items():
                with self.subTest(language=language, graph=graph):
                    result = cfg(plain(LOOP, language), language, "--function=f", "--graph", graph, "--format", "json")
                    self.assertEqual(sorted(json.loads(result.stdout)["edges"]), edges)

    def test_names_stay_text_in_dot(self):
        result = cfg('define void @f() {\n"a\\5C&lt;":\n  ret void\n}', "llvm", "--function", "f")
        self.assertIn(r'[label="%\"a\\5C&amp;lt;\""]', result.stdout)

    def test_a_name_that_recurs(self):
        text = "func.func @f() {\n  return\n}\n// -----\nfunc.func @f() {\n  cf.br ^last\n^last:\n  return\n}"
        result = cfg(text, "mlir", "--function", "f")
        self.assertIn("the first of 2 functions", result.stderr)
        self.assertNotIn("^last", result.stdout)
        self.assertIn("^last", cfg(text, "mlir", "--line", "5").stdout)

    def test_errors_name_their_cause(self):
        for arguments, cause in [
            ([], "--function"),
            (["--function", "g"], "no function named 'g'"),
            (["--function", "f", "--graph", "tree"], "--graph needs"),
            (["--function", "f", "--format"], "--format needs"),
            (["--line", "99"], "line 99"),
            (["--line", "-1"], "--line needs"),
            (["--function", "f", "other.ll"], "one file"),
        ]:
            result = cfg("declare void @g()\ndefine void @f() {\n  ret void\n}", "llvm", *arguments)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(cause, result.stderr)
