// Runs the server's commands and shows their results, for the palette, the view and code lenses alike.

import * as vscode from "vscode";
import { MessageType } from "vscode-languageclient/node";
import { notify, reason } from "./messages";
import type { GateReport } from "./protocol";
import type { Server } from "./server";
import type { Row } from "./view";

/** Nothing stands for the active document. */
export type Target = vscode.Uri | Row | "workspace" | undefined;

export class CommandRunner implements vscode.Disposable {
  private readonly report = vscode.window.createOutputChannel("specls report");

  constructor(private readonly server: Server) {}

  async run(command: string, target: Target): Promise<void> {
    try {
      const uri = await locate(target, command === "specls.gate");
      if (!uri) {
        return;
      }
      if (command === "specls.gate" || command === "specls.tag") {
        this.showGate(await this.server.execute(command, uri));
      } else if (command === "specls.resolve") {
        await this.resolve(uri);
      } else if (command === "specls.uses") {
        await this.showUses(uri);
      } else {
        throw new Error(`this extension does not know the command ${command}`);
      }
    } catch (error) {
      void notify(MessageType.Error, `specls: ${reason(error)}`);
    }
  }

  dispose(): void {
    this.report.dispose();
  }

  private showGate({ text, items }: GateReport): void {
    this.showReport(text);
    if (items.length > 0) {
      void pickMissing(items);
    }
  }

  private async resolve(story: vscode.Uri): Promise<void> {
    const { text, warnings } = await this.server.execute("specls.resolve", story);
    this.showReport([text, ...warnings.map((warning) => `warning: ${warning}`)].join("\n"));
    const type = warnings.length > 0 ? MessageType.Warning : MessageType.Info;
    const message = [text ? "The story's hand-off block is ready." : "No skill applies to this story.", ...warnings];
    void notify(type, message.join(" "), ...(text ? ["Copy"] : [])).then((button) =>
      button ? vscode.env.clipboard.writeText(text) : undefined,
    );
  }

  private async showUses(skill: vscode.Uri): Promise<void> {
    const locations = (await this.server.execute("specls.uses", skill)).map(
      ({ uri, range: { start, end } }) =>
        new vscode.Location(
          vscode.Uri.parse(uri),
          new vscode.Range(start.line, start.character, end.line, end.character),
        ),
    );
    if (locations.length > 0) {
      await vscode.commands.executeCommand("editor.action.showReferences", skill, new vscode.Position(0, 0), locations);
    }
  }

  private showReport(text: string): void {
    this.report.replace(text);
    this.report.show(true);
  }
}

/** Gives nothing when the user cancels the choice of a folder. */
async function locate(target: Target, mayBeWorkspace: boolean): Promise<vscode.Uri | undefined> {
  if (target instanceof vscode.Uri) {
    return target;
  }
  if (typeof target === "object" && target.target) {
    return target.target;
  }
  const document = activeDocument();
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (document && (target !== "workspace" || folders.length === 0)) {
    return document;
  }
  // Only the gate falls back to the whole folder: tagging would edit files that nobody chose.
  if (!mayBeWorkspace || folders.length === 0) {
    throw new Error("open a spec or a story first");
  }
  return (folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick())?.uri;
}

/** The report panel is an editor too, so with the focus there the document beside it is meant. */
export function activeDocument(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const uri = input instanceof vscode.TabInputText ? input.uri : vscode.window.activeTextEditor?.document.uri;
  return uri?.scheme === "file" ? uri : undefined;
}

async function pickMissing(items: GateReport["items"]): Promise<void> {
  const choices = items.map(({ uri, line, message }) => {
    const file = vscode.Uri.parse(uri);
    return { label: message, detail: `${vscode.workspace.asRelativePath(file)}:${line + 1}`, file, line };
  });
  const choice = await vscode.window.showQuickPick(choices, { title: "Missing for Gate C1", matchOnDetail: true });
  if (choice) {
    const selection = new vscode.Range(choice.line, 0, choice.line, 0);
    await vscode.commands.executeCommand("vscode.open", choice.file, { selection });
  }
}
