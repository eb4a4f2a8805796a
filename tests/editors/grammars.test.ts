// Both grammars on real tokens: TextMate injected into VS Code's own Markdown grammar, and Neovim's as painted.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { it } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { onPath, repository } from "./support/paths.ts";
import { mark, markedLines, plainLines, type Token } from "./support/tokens.ts";

async function loadMarkdown(): Promise<textmate.IGrammar> {
  const builtIn = path.join(onPath("code-server"), "../../share/code-server/lib/vscode/extensions");
  const files = globSync(`${builtIn}/{html,markdown-basics,yaml}/syntaxes/*.tmLanguage.json`);
  const grammars = [...files, `${repository}/grammars/specls.tmLanguage.json`].map((file) =>
    textmate.parseRawGrammar(readFileSync(file, "utf8"), file),
  );
  await oniguruma.loadWASM(readFileSync(new URL(import.meta.resolve("vscode-oniguruma/release/onig.wasm"))));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    getInjections: (scope) => (scope === "text.html.markdown" ? ["specls.injection"] : undefined),
    loadGrammar: (scope) => Promise.resolve(grammars.find(({ scopeName }) => scopeName === scope)),
  });
  const grammar = await registry.loadGrammar("text.html.markdown");
  assert.ok(grammar);
  return grammar;
}

const markdown = await loadMarkdown();

function tokenize(lines: string[]): textmate.IToken[][] {
  let state = textmate.INITIAL;
  return lines.map((line) => {
    const { tokens, ruleStack } = markdown.tokenizeLine(line, state);
    state = ruleStack;
    return tokens;
  });
}

it("the TextMate grammar marks each token and nothing else", () => {
  const tokens = tokenize(plainLines).flatMap((line, row) =>
    line.flatMap(({ scopes, startIndex: from, endIndex: to }): Token[] => {
      const kind = /(\w+)\.specls$/.exec(scopes.at(-1) ?? "")?.[1];
      return kind ? [{ kind, row, from, to }] : [];
    }),
  );
  assert.deepEqual(mark(tokens), markedLines);
});

it("the TextMate grammar leaves Markdown's own structure in place", () => {
  const lines = ["REQ-1 opens **a paragraph**", "", "- REQ-2 opens **an item**", "", "Acceptance Criteria: **none**"];
  const bold = tokenize(lines).flatMap((line, row) =>
    line
      .filter(({ scopes }) => scopes.at(-1) === "markup.bold.markdown")
      .map(({ startIndex, endIndex }) => lines[row]?.slice(startIndex, endIndex)),
  );
  assert.deepEqual(bold, ["a paragraph", "an item", "none"]);
});

it("the Neovim grammar marks each token and nothing else", () => {
  const script = path.join(import.meta.dirname, "neovim/tokens.lua");
  const output = execFileSync("nvim", ["--headless", "--clean", "-l", script], { input: plainLines.join("\n") });
  assert.deepEqual(mark(JSON.parse(output.toString()) as Token[]), markedLines);
});
