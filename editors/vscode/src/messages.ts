// Notifications. They quote users' files, and that text must stay text.

import * as vscode from "vscode";
import { MessageType } from "vscode-languageclient/node";

/** VS Code makes a link of `[label](command:...)` in a notification; a zero-width space breaks it. */
function inert(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** Resolves to the button that was pressed, if any. */
export function notify<Button extends string>(
  type: MessageType,
  text: string,
  ...buttons: Button[]
): Thenable<Button | undefined> {
  switch (type) {
    case MessageType.Error:
      return vscode.window.showErrorMessage(inert(text), ...buttons);
    case MessageType.Warning:
      return vscode.window.showWarningMessage(inert(text), ...buttons);
    default:
      return vscode.window.showInformationMessage(inert(text), ...buttons);
  }
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
