// The TextMate grammars and word patterns, with the tokeniser that VS Code uses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (file) => JSON.parse(readFileSync(new URL(`../../editors/vscode/${file}`, import.meta.url), "utf8"));
const { grammars, languages } = read("package.json").contributes;

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => read(grammars.find(({ scopeName }) => scopeName === scope).path),
});

// For each language: lines, and the start of the scope of some of their tokens.
const SAMPLES = {
  mlir: [
    [
      "%r:2 = arith.addi %a.b#1, %c-1 : i32 // sum",
      {
        "arith.addi": "support.function",
        "%a.b#1": "variable",
        "%c-1": "variable",
        i32: "support.type",
        "// sum": "comment",
      },
    ],
    [
      '"toy.print"(%x) {name = "a // b"} : (tensor<4x?xf32>, !toy.s) -> ()',
      {
        '"toy.print"': "support.function",
        "a // b": "string",
        "4x?x": "constant.numeric",
        f32: "support.type",
        "!toy.s": "entity.name.type",
      },
    ],
    [
      "cf.br ^bb1 @f 0xFF tensor<0xf32>",
      { "^bb1": "keyword.control", "@f": "entity.name.function", "0xFF": "constant.numeric", f32: "support.type" },
    ],
  ],
  llvm: [
    ["for.body: ; preds = %entry", { "for.body:": "keyword.control", "; preds = %entry": "comment" }],
    [
      '%"a b" = tail call i32 @llvm.abs.i32(ptr null), !dbg !7',
      {
        '%"a b"': "variable",
        call: "support.function",
        "@llvm.abs.i32": "entity.name.function",
        null: "constant",
        "!7": "variable",
      },
    ],
    ["br label %if.end", { "%if.end": "keyword.control" }],
  ],
  spirv: [
    ["%5 = OpLabel ; entry", { "%5": "keyword.control", OpLabel: "support.function", "; entry": "comment" }],
    [
      "%t = OpTypeImage %float 2D 0",
      { "%t": "entity.name.type", "%float": "variable", "2D": "storage", 0: "constant.numeric" },
    ],
  ],
  "cinderx-hir": [
    ["fun shop:f.<locals>.g {", { "shop:f.<locals>.g": "entity.name.function" }],
    ["  bb 2 (preds 0, 1) {", { "bb 2": "keyword.control" }],
    [
      "    v7:{Bool|Long} = Phi<0, 1> v4 v6",
      { v7: "variable", "{Bool|Long}": "support.type", Phi: "support.function", v6: "variable" },
    ],
  ],
  "slang-ir": [
    ["block %2(", { "%2": "keyword.control" }],
    [
      "\tlet  %6\t: Int\t= add(%k, 1 : Int)",
      { let: "storage", "%6": "variable", Int: "support.type", add: "support.function" },
    ],
  ],
};

const WORDS = {
  mlir: ["%a.b", "^bb1", "@f", "arith.addi", "!toy.s", "#map"],
  llvm: ["%if.end", "@llvm.abs", "!12", "#0"],
  spirv: ["%a_b"],
  "cinderx-hir": ["v12"],
  "slang-ir": ["%a_"],
};

for (const { language, scopeName } of grammars) {
  test(`${language}: scopes`, async () => {
    const grammar = await registry.loadGrammar(scopeName);
    for (const [line, wanted] of SAMPLES[language]) {
      const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
      const scopes = new Map(
        tokens.map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1)]),
      );
      for (const [text, scope] of Object.entries(wanted)) {
        assert(scopes.get(text)?.startsWith(scope), `${text} in ${line} is ${scopes.get(text)}, not ${scope}`);
      }
    }
  });

  test(`${language}: a word has its sigil and dots`, () => {
    const { wordPattern } = read(languages.find(({ id }) => id === language).configuration);
    assert.deepEqual(`(${WORDS[language].join(", ")})`.match(new RegExp(wordPattern, "g")), WORDS[language]);
  });
}
