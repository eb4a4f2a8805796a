// A throwaway project and home folder, so that no test sees the user's skills or configuration.

import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fixtures, fromEnvironment } from "./paths.ts";

/** Only a hang takes this long. */
export const PATIENCE_MS = 90_000;

export interface Finding {
  code: string;
  path: string;
  line: number;
}

export class Sandbox {
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "specls-")));
  readonly project: string;
  readonly home = path.join(this.folder, "home");
  readonly env: NodeJS.ProcessEnv = {
    HOME: this.home,
    PATH: [path.join(this.folder, "bin"), fromEnvironment("PATH")].join(path.delimiter),
    LANG: "C.UTF-8",
  };

  /** `source` is a folder or a tar archive. The space and the accent in `name` must survive each editor's URIs. */
  constructor(source = path.join(fixtures, "project"), name = "café library") {
    this.project = path.join(this.folder, name);
    for (const folder of [this.home, path.join(this.folder, "bin"), path.join(this.project, ".git")]) {
      fs.mkdirSync(folder, { recursive: true });
    }
    fs.symlinkSync(fromEnvironment("SPECLS"), path.join(this.folder, "bin/specls"));
    if (fs.statSync(source).isDirectory()) {
      fs.cpSync(source, this.project, { recursive: true });
    } else {
      execFileSync("tar", ["-xf", source, "-C", this.project]);
    }
  }

  read(file: string): string {
    return fs.readFileSync(path.resolve(this.project, file), "utf8");
  }

  has(file: string): boolean {
    return fs.existsSync(path.resolve(this.project, file));
  }

  write(file: string, text: string, mode = 0o644): void {
    const target = path.resolve(this.project, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, text, { mode });
  }

  /** What `specls check` finds on disk. */
  check(): Finding[] {
    const options = { cwd: this.project, env: this.env, encoding: "utf8", maxBuffer: Infinity } as const;
    const { stdout } = spawnSync("specls", ["check", "--format", "json"], options);
    return (JSON.parse(stdout) as { findings: Finding[] }).findings;
  }

  remove(): void {
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Retries `attempt` until it stops throwing. */
export async function eventually(attempt: () => unknown): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      await attempt();
      return;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(100);
    }
  }
}
