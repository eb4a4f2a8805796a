// When the list of completions opens. Enter accepts from an open list, so it opens by itself only
// where the server expects a name, and never in prose.

import * as vscode from "vscode";
import { CompletionRequest, CompletionTriggerKind, type LanguageClient } from "vscode-languageclient/node";
import type { Middleware } from "vscode-languageclient/node";
import { documentSelector } from "./selector";

/** A request that comes sooner than this after a key, beyond the editor's own delay, is not the user's. */
const REACTION_MS = 100;
/** A request that comes sooner than this after a trigger character's answer may be the editor's repeat of that one. */
const REPEAT_MS = 500;

export class Typing implements vscode.Disposable {
  private last: { document: vscode.TextDocument; end: vscode.Position; key: string; at: number } | undefined;
  private triggered: { document: vscode.TextDocument; version: number; answeredAt: number } | undefined;
  /** Whether the open list may be one that nobody asked for. */
  private isInDoubt = false;
  private readonly listener = vscode.workspace.onDidChangeTextDocument((change) => this.typed(change));

  constructor(private readonly client: () => LanguageClient | undefined) {}

  /**
   * VS Code asks just as it does for Ctrl+Space for its quick suggestions, and again for a trigger
   * character if a word has begun or an extension has started while it waited.
   */
  readonly provideCompletionItem: Middleware["provideCompletionItem"] = async (
    document,
    position,
    context,
    token,
    next,
  ) => {
    const { Invoke, TriggerCharacter } = vscode.CompletionTriggerKind;
    const asTriggered = { triggerKind: TriggerCharacter, triggerCharacter: this.last?.key };
    if (context.triggerKind === TriggerCharacter) {
      const triggered = { document, version: document.version, answeredAt: Infinity };
      [this.triggered, this.isInDoubt] = [triggered, false];
      const items = await next(document, position, context, token);
      triggered.answeredAt = Date.now();
      return items;
    } else if (context.triggerKind === Invoke && this.isQuick(document, position)) {
      this.isInDoubt = false;
      return next(document, position, asTriggered, token);
    } else if (context.triggerKind === Invoke) {
      this.isInDoubt =
        this.mayBeRepeat(document) && listed(await next(document, position, asTriggered, token)).length === 0;
    }
    const items = await next(document, position, context, token);
    return this.isInDoubt ? ledByTypedWord(document, listed(items)) : items;
  };

  dispose(): void {
    this.listener.dispose();
  }

  private isQuick(document: vscode.TextDocument, position: vscode.Position): boolean {
    const { last } = this;
    const delay = vscode.workspace.getConfiguration("editor", document).get("quickSuggestionsDelay", 10);
    return (
      last?.document === document &&
      last.end.isEqual(position) &&
      Date.now() - last.at < delay + REACTION_MS &&
      hasQuickSuggestions(document)
    );
  }

  private mayBeRepeat(document: vscode.TextDocument): boolean {
    const { triggered } = this;
    return (
      triggered?.document === document &&
      triggered.version < document.version &&
      Date.now() < triggered.answeredAt + REPEAT_MS
    );
  }

  private async typed({ document, contentChanges: [change], reason }: vscode.TextDocumentChangeEvent): Promise<void> {
    if (!change || reason !== undefined || change.text.includes("\n")) {
      return;
    }
    const end = change.range.start.translate(0, change.text.length);
    const last = { document, end, key: change.text.slice(-1), at: Date.now() };
    this.last = last;
    // A letter cannot be a trigger character, and Markdown has no quick suggestions.
    const opensWord = /^\p{L}$/u.test(change.text) && /(^|[\s"'`[|,])\p{L}$/u.test(textBefore(document, end));
    const isOn = vscode.workspace.getConfiguration("editor", document).get<boolean>("suggestOnTriggerCharacters", true);
    if (!opensWord || !isOn || hasQuickSuggestions(document) || !vscode.languages.match(documentSelector, document)) {
      return;
    }
    const isExpected = await this.expectsName(document, end, last.key);
    const editor = vscode.window.activeTextEditor;
    if (isExpected && editor?.document === document && this.isInSameWord(document, end)) {
      await vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
    }
  }

  private isInSameWord(document: vscode.TextDocument, from: vscode.Position): boolean {
    const cursor = vscode.window.activeTextEditor?.selection.active ?? from;
    return cursor.line === from.line && /^[\p{L}\d-]*$/u.test(document.getText(new vscode.Range(from, cursor)));
  }

  private async expectsName(document: vscode.TextDocument, position: vscode.Position, key: string): Promise<boolean> {
    const client = this.client();
    // The client has yet to hear of this change.
    await Promise.resolve();
    const list = await client
      ?.sendRequest(CompletionRequest.type, {
        ...client.code2ProtocolConverter.asTextDocumentPositionParams(document, position),
        context: { triggerKind: CompletionTriggerKind.TriggerCharacter, triggerCharacter: key },
      })
      .catch(() => null);
    return listed(list).length > 0;
  }
}

function listed<T>(items: T[] | { items: T[] } | null | undefined): T[] {
  return Array.isArray(items) ? items : (items?.items ?? []);
}

/** Enter then changes no word. The list is incomplete, so that this holds after the next key too. */
function ledByTypedWord(document: vscode.TextDocument, items: vscode.CompletionItem[]): vscode.CompletionList {
  const range = items[0]?.range;
  if (!(range instanceof vscode.Range) || range.isEmpty) {
    return new vscode.CompletionList(items, true);
  }
  const typed = new vscode.CompletionItem(document.getText(range), vscode.CompletionItemKind.Text);
  return new vscode.CompletionList([Object.assign(typed, { range, preselect: true }), ...items], true);
}

function textBefore(document: vscode.TextDocument, position: vscode.Position): string {
  return document.getText(
    new vscode.Range(position.line, Math.max(0, position.character - 2), position.line, position.character),
  );
}

function hasQuickSuggestions(document: vscode.TextDocument): boolean {
  const setting = vscode.workspace.getConfiguration("editor", document).get<unknown>("quickSuggestions");
  const other = typeof setting === "object" && setting !== null && "other" in setting ? setting.other : setting;
  return other !== false && other !== "off";
}
