// Typing in real VS Code, with its own settings for completion and with a timer that saves.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { eventually, Sandbox } from "../support/sandbox.ts";
import { Workbench } from "./workbench.ts";

const SPEC = "specs/loans/requirements.md";
const SKILL = ".claude/skills/loan-rules/SKILL.md";
const PID = "tools/pid";
/** A list that is going to open has done so by then. */
const PAUSE_MS = 1500;

describe("typing", () => {
  const sandbox = new Sandbox();
  let code: Workbench;

  before(async () => {
    sandbox.write(SKILL, `---\nname: loan-rules\ndescription: ${"All about lending. ".repeat(12)}\n---\n`);
    sandbox.write("stories/extend.md", "# Extend\n\n## Relevant Skills\n\n- ");
    sandbox.write("config/agent.yaml", "name: desk\n");
    sandbox.write(
      "tools/specls",
      `#!/bin/sh\necho $$ >'${sandbox.project}/${PID}'\nexec '${sandbox.folder}/bin/specls' "$@"\n`,
      0o755,
    );
    const settings = {
      "specls.server.path": `${sandbox.project}/tools/specls`,
      "editor.quickSuggestions": undefined,
      "editor.suggestOnTriggerCharacters": undefined,
      "files.autoSave": "afterDelay",
      "files.autoSaveDelay": 200,
    };
    code = await Workbench.start(sandbox, { settings });
    await code.statusBar.getByText("Gate").waitFor();
    // The editor's own Markdown server starts with the first file, and holds up the keys meanwhile.
    await code.open(SPEC);
    await code.page.waitForTimeout(PAUSE_MS * 4);
  });

  afterEach(() => code.reset());

  after(async () => {
    await code.close();
    sandbox.remove();
  });

  for (const file of ["specs/loans/architecture.md", SKILL]) {
    it(`Enter makes a new line in the prose of ${file}`, async () => {
      const lines = ["GET /l", "/loan", "5 $", "See REQ-01", "See REQ-001"];
      const before = sandbox.read(file);
      await code.open(file);
      for (const line of lines) {
        await code.append(line);
        await code.page.waitForTimeout(PAUSE_MS);
        await code.press("Enter");
      }
      await eventually(() => {
        assert.equal(sandbox.read(file), `${before}${lines.join("\n")}\n`);
      });
    });
  }

  it("a word that is typed before the server has answered stays as it is, and Ctrl+Space still offers names", async () => {
    const [file, server] = ["specs/loans/architecture.md", Number(sandbox.read(PID))];
    const before = sandbox.read(file);
    await code.open(file);
    process.kill(server, "SIGSTOP");
    await code.append("See *REQ");
    await code.page.waitForTimeout(PAUSE_MS);
    process.kill(server, "SIGCONT");
    await code.page.waitForTimeout(PAUSE_MS);
    await code.page.keyboard.type("0");
    await code.page.waitForTimeout(PAUSE_MS);
    await code.press("Enter");
    await code.page.keyboard.type("/lo", { delay: 500 });
    await code.press("Control+Space");
    await code.suggestion("loan-rules").waitFor();
    await code.press("Enter");
    await eventually(() => {
      assert.equal(sandbox.read(file), `${before}See *REQ0\n/loan-rules`);
    });
  });

  it("the list opens in a skills list, shows whole names, and lets Enter pass after a whole name", async () => {
    await code.open("stories/extend.md");
    await code.append("l");
    const name = code.suggestion("loan-rules").locator(".label-name");
    await name.waitFor();
    const [shown, row] = [await name.boundingBox(), await code.suggestion("loan-rules").locator(".left").boundingBox()];
    assert.ok(shown && row && shown.x + shown.width <= row.x + row.width + 1);
    await code.press("Enter", "Enter");
    await code.page.keyboard.type("- ");
    await code.suggestion("loan-rules").waitFor();
    await code.page.keyboard.type("mail-sender", { delay: 100 });
    await code.page.waitForTimeout(PAUSE_MS);
    await code.press("Enter");
    await eventually(() => {
      assert.match(sandbox.read("stories/extend.md"), /\n- loan-rules\n- mail-sender\n$/);
    });
  });

  it("the list opens in a quoted YAML value", async () => {
    await code.open("config/agent.yaml");
    await code.append('skill: "');
    await code.suggestion("loan-rules").waitFor();
    await code.press("Enter");
    await code.line(/^skill: "loan-rules"$/).waitFor();
  });

  it("a save by the timer does not mark the requirement that is being typed", async () => {
    await code.open(SPEC);
    await code.append("\n### REQ-002: Return\n\nIt ends");
    await eventually(() => {
      assert.match(sandbox.read(SPEC), /It ends$/);
    });
    await code.append(" what REQ-009 began");
    await code.page.waitForTimeout(PAUSE_MS);
    await code.hasSquiggles(0, 1);
    await code.open("stories/renew.md");
    await code.open(SPEC);
    await code.hasSquiggles(1, 1);
  });
});
