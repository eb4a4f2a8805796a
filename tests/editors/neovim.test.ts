// The plugin in real Neovim. Each file in neovim/scenarios is one test, named by its first line.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { it, type TestContext } from "node:test";
import { fromEnvironment, repository } from "./support/paths.ts";
import { PATIENCE_MS, Sandbox, type Finding } from "./support/sandbox.ts";

const scripts = path.join(import.meta.dirname, "neovim");
const DEFAULT_INIT = `vim.opt.runtimepath:prepend([[${repository}]])\nvim.lsp.enable('specls')\n`;

function sandboxFor(test: TestContext, source?: string): Sandbox {
  const sandbox = new Sandbox(source);
  test.after(() => {
    sandbox.remove();
  });
  return sandbox;
}

/** By default the plugin is on the runtime path as a plugin manager would put it there. */
function play(sandbox: Sandbox, script: string, init = DEFAULT_INIT): void {
  const initFile = path.join(sandbox.folder, "init.lua");
  sandbox.write(initFile, init);
  const args = ["--headless", "-n", "-u", initFile, "-S", path.join(scripts, "play.lua")];
  const env = { ...sandbox.env, SCENARIO: script, MARKSMAN_PREFIX: fromEnvironment("MARKSMAN_PREFIX") };
  const options = { cwd: sandbox.project, env, encoding: "utf8", timeout: 3 * PATIENCE_MS } as const;
  const { stdout, stderr } = spawnSync("nvim", args, options);
  assert.equal(stdout, "played to the end", stderr);
  // An error in a callback is printed, and does not end Neovim.
  assert.doesNotMatch(stderr, /stack traceback/);
}

for (const file of fs.readdirSync(path.join(scripts, "scenarios"))) {
  const title = /^-- (.*)/.exec(fs.readFileSync(path.join(scripts, "scenarios", file), "utf8"))?.[1];
  it(title ?? file, (test) => {
    play(sandboxFor(test), `scenarios/${file}`);
  });
}

it("vim.pack installs it from a git URL, with the manual's lines", (test) => {
  const sandbox = sandboxFor(test);
  // A repository of the working tree's files, so that uncommitted changes are tested too.
  const origin = path.join(sandbox.folder, "specls");
  for (const part of ["plugin", "editors/neovim", "grammars"]) {
    fs.cpSync(path.join(repository, part), path.join(origin, part), { recursive: true });
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Plugin"]]) {
    execFileSync("git", args, { cwd: origin, env: sandbox.env, stdio: "pipe" });
  }
  const manual = fs.readFileSync(path.join(repository, "docs/editors.md"), "utf8");
  const lines = /```lua\n(vim\.pack\.add[^`]*)```/.exec(manual)?.[1];
  assert.ok(lines);
  const agree = "vim.fn.confirm = function() return 1 end\n";
  play(sandbox, "installed.lua", agree + lines.replace("URL", `file://${origin}`));
});

const specwright = path.join(repository, "../shared/workspaces/specwright.tar.xz");

it("a skill's rename in a real project leaves nothing new to report", { skip: !fs.existsSync(specwright) }, (test) => {
  const sandbox = sandboxFor(test, specwright);
  const places = (findings: Finding[]): string[] =>
    findings.map(({ code, path, line }) => `${path.replace("/lit-views/", "/frontend-lit/")}:${line} ${code}`);
  const before = places(sandbox.check());
  play(sandbox, "rename_in_specwright.lua");
  assert.deepEqual(
    places(sandbox.check()).filter((place) => !before.includes(place)),
    [],
  );
});
