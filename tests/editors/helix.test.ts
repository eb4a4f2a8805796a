// The shipped configuration in real Helix, typed into and read through tmux.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { after, before, it } from "node:test";
import { repository } from "./support/paths.ts";
import { eventually, Sandbox } from "./support/sandbox.ts";

const configuration = readFileSync(path.join(repository, "editors/helix/languages.toml"), "utf8");
const sandbox = new Sandbox();

function tmux(...args: string[]): string {
  const socket = path.join(sandbox.folder, "tmux");
  return execFileSync("tmux", ["-u", "-S", socket, ...args], { cwd: sandbox.project, env: sandbox.env }).toString();
}

function type(text: string): void {
  tmux("send-keys", "-l", "--", text);
}

function screen(): string {
  return tmux("capture-pane", "-p");
}

function sees(pattern: RegExp): Promise<void> {
  return eventually(() => {
    assert.match(screen(), pattern);
  });
}

/** A key that follows Escape at once would be read as Alt with that key. */
async function leaveInsertMode(): Promise<void> {
  await sees(/ INS /);
  await eventually(() => {
    tmux("send-keys", "Escape");
    assert.match(screen(), / NOR /);
  });
}

before(async () => {
  sandbox.write(path.join(sandbox.home, ".config/helix/languages.toml"), configuration);
  tmux("new-session", "-d", "-x", "160", "-y", "40", "hx", "stories/renew.md");
  await sees(/- mail-sender/);
});

after(() => {
  tmux("kill-server");
  sandbox.remove();
});

it("the manual has the lines that are tested", () => {
  assert.ok(readFileSync(path.join(repository, "docs/editors.md"), "utf8").includes(configuration));
});

it("a misspelled skill is found as it is typed, and a quick fix mends it", async () => {
  type("geo- loan-ruls");
  await leaveInsertMode();
  type("hh");
  await sees(/no skill named `loan-ruls`/);
  type(" a");
  await sees(/Change to `loan-rules`/);
  type("\r");
  await sees(/- loan-rules/);
});

it("completion offers the skills", async () => {
  type("o- mai");
  await sees(/- mai *\n.* mail-sender /);
  await leaveInsertMode();
  type("xd");
});

it("go to definition lands in SKILL.md", async () => {
  type("9Gglgd");
  await sees(/NOR .*mail-sender\/SKILL\.md/);
  type(":buffer-close\r");
  await sees(/NOR .*stories\/renew\.md/);
});

it("a skill's rename moves its folder and changes its name and every reference", async () => {
  type("10Ggl r");
  await sees(/rename-to:loan-rules/);
  type("\u0015lending\r");
  await sees(/- lending/);
  type(":write-all\r");
  await eventually(() => {
    assert.match(sandbox.read(".claude/skills/lending/SKILL.md"), /^name: lending$/m);
    assert.match(sandbox.read("stories/renew.md"), /^- lending$/m);
  });
  assert.ok(!sandbox.has(".claude/skills/loan-rules"));
  assert.deepEqual(sandbox.check(), []);
});
