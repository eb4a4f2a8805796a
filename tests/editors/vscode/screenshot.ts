// Takes docs/images/vscode.png: a finding in docs/example with its hover, and the view.

import * as path from "node:path";
import { repository } from "../support/paths.ts";
import { Sandbox } from "../support/sandbox.ts";
import { Workbench } from "./workbench.ts";

const sandbox = new Sandbox(path.join(repository, "docs/example"), "example");
const settings = {
  "breadcrumbs.enabled": false,
  "editor.fontSize": 15,
  "editor.hover.above": false,
  "window.commandCenter": false,
  "window.title": "${activeEditorShort}",
  "workbench.colorTheme": "Dark Modern",
};
const code = await Workbench.start(sandbox, { settings });
try {
  await code.page.setViewportSize({ width: 1180, height: 600 });
  await code.showView();
  await code.open("stories/renew.md");
  await code.hasSquiggles(2);
  await code.editor.locator(".codelens-decoration a").first().waitFor();
  await code.row("loan-rules").waitFor();
  await code.line("loan-ruls").hover({ position: { x: 60, y: 8 } });
  await code.editor
    .locator(".monaco-hover")
    .getByText(/^Quick Fix/)
    .waitFor();
  await code.page.screenshot({ path: path.join(repository, "docs/images/vscode.png"), animations: "disabled" });
} finally {
  await code.close();
  sandbox.remove();
}
