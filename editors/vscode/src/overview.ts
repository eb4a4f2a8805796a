// The latest overview of the project, which the view and the status bar share.

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { reason } from "./messages";
import type { Overview } from "./protocol";
import type { Server } from "./server";

/** The overview grows with the project, so it is not fetched for each keystroke. */
const PAUSE_MS = 300;
const EMPTY: Overview = { sets: [], requirements: [], skills: [] };

export class OverviewCache {
  value = EMPTY;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private isStale = false;
  private isFetching = false;

  constructor(private readonly server: Server) {}

  async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isFetching) {
      return;
    }
    this.isFetching = true;
    while (this.isStale) {
      this.isStale = false;
      await this.fetch();
      await sleep(PAUSE_MS);
    }
    this.isFetching = false;
  }

  private async fetch(): Promise<void> {
    try {
      const value = (await this.server.overview()) ?? EMPTY;
      if (!isDeepStrictEqual(value, this.value)) {
        this.value = value;
        this.changed.fire();
      }
    } catch (error) {
      this.server.log.warn(`No overview: ${reason(error)}`);
    }
  }
}
