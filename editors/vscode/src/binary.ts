// Which server binary runs, and whether it can.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

const VERSION_TIMEOUT_MS = 20_000;

export interface Binary {
  command: string;
  /** Never a workspace folder: Windows looks for a bare name there before it tries PATH. */
  cwd: string;
}

/** Throws an error that says what is wrong with the binary. */
export async function findBinary(extensionPath: string): Promise<Binary> {
  const binary = { command: chosenCommand(extensionPath), cwd: extensionPath };
  let version: string;
  try {
    const options = { cwd: binary.cwd, timeout: VERSION_TIMEOUT_MS };
    version = (await promisify(execFile)(binary.command, ["--version"], options)).stdout;
  } catch (cause) {
    throw new Error(`${binary.command} ${describe(cause as NodeJS.ErrnoException)}`, { cause });
  }
  if (!version.startsWith("specls ")) {
    throw new Error(`${binary.command} is not specls`);
  }
  return binary;
}

function chosenCommand(extensionPath: string): string {
  // VS Code itself withholds an untrusted workspace's value: see `restrictedConfigurations`.
  const chosen = vscode.workspace.getConfiguration("specls").get<string | null>("server.path")?.trim();
  const bundled = path.join(extensionPath, "server", process.platform === "win32" ? "specls.exe" : "specls");
  if (!chosen) {
    return bundled;
  }
  if (/^~[/\\]/.test(chosen)) {
    return path.join(homedir(), chosen.slice(2));
  }
  if (path.isAbsolute(chosen) || !/[/\\]/.test(chosen)) {
    return chosen;
  }
  // Even the user's own relative path names a file that the workspace supplies.
  const folder = vscode.workspace.workspaceFolders?.[0];
  return folder && vscode.workspace.isTrusted ? path.join(folder.uri.fsPath, chosen) : bundled;
}

function describe(error: NodeJS.ErrnoException): string {
  switch (error.code) {
    case "ENOENT":
      return "was not found";
    case "EACCES":
      return "is not an executable file";
    default:
      return `does not run on this machine (${error.message.trim().replaceAll("\n", " ")})`;
  }
}
