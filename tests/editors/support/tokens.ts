// The cases of both grammars: Markdown in which `«kind text»` marks each token.

import { readFileSync } from "node:fs";
import { fixtures } from "./paths.ts";

export interface Token {
  kind: string;
  /** Positions count UTF-16 units, from 0. */
  row: number;
  from: number;
  to: number;
}

export const markedLines = readFileSync(`${fixtures}/tokens.txt`, "utf8").trimEnd().split("\n");
export const plainLines = markedLines.map((line) => line.replaceAll(/«\w+ |»/g, ""));

/** The inverse of taking the marks out, so that a failure shows as a difference in the fixture. */
export function mark(tokens: Token[]): string[] {
  const lines = [...plainLines];
  for (const { kind, row, from, to } of tokens.toSorted((a, b) => b.from - a.from)) {
    const line = lines[row] ?? "";
    lines[row] = `${line.slice(0, from)}«${kind} ${line.slice(from, to)}»${line.slice(to)}`;
  }
  return lines;
}
