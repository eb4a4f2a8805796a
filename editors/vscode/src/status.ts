// The gate in the status bar.

import * as vscode from "vscode";
import type { SpecSet } from "./protocol";
import type { Health } from "./server";

export class GateStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("gate", vscode.StatusBarAlignment.Left);

  constructor() {
    this.item.name = "specls gate";
  }

  update(health: Health, allSets: SpecSet[], document: vscode.Uri | undefined): void {
    const { item } = this;
    item.backgroundColor = health === "stopped" ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    if (health === "stopped") {
      item.text = "$(error) specls stopped";
      item.tooltip = "The server is not running. Click to start it.";
      item.command = "specls.restart";
      item.show();
    } else if (allSets.length === 0) {
      item.hide();
    } else {
      const own = document ? setsAround(document, allSets) : [];
      const sets = own.length > 0 ? own : allSets;
      item.text = summary(sets);
      item.tooltip = "Gate C1. Click for the report.";
      const target = own[0] && vscode.Uri.parse(own[0].uri);
      item.command = { title: "Run Gate", command: "specls.runGate", arguments: [target ?? "workspace"] };
      item.show();
    }
  }

  dispose(): void {
    this.item.dispose();
  }
}

/** The sets in the nearest folder above `document` that has any. */
function setsAround(document: vscode.Uri, sets: SpecSet[]): SpecSet[] {
  const folderOf = (set: SpecSet): string => vscode.Uri.parse(set.uri).toString().replace(/\/?$/, "/");
  const above = sets.filter((set) => document.toString().startsWith(folderOf(set)));
  const nearest = Math.max(...above.map((set) => folderOf(set).length));
  return above.filter((set) => folderOf(set).length === nearest);
}

function summary(sets: SpecSet[]): string {
  const passed = sets.filter((set) => set.passed).length;
  if (passed === sets.length) {
    return "$(pass) Gate passed";
  }
  return sets.length === 1
    ? `$(warning) Gate: ${sets[0]?.missing} missing`
    : `$(warning) Gate: ${passed} of ${sets.length} pass`;
}
