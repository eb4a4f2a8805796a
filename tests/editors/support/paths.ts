// Where the repository's parts and the programs under test are.

import { existsSync, realpathSync } from "node:fs";
import * as path from "node:path";

export const repository = path.resolve(import.meta.dirname, "../../..");
export const fixtures = path.join(repository, "tests/editors/fixtures");

export function fromEnvironment(name: string): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`${name} is not set; run these tests through .ci/editors`);
  }
  return value;
}

export function onPath(program: string): string {
  const candidates = fromEnvironment("PATH").split(path.delimiter);
  const found = candidates.map((folder) => path.join(folder, program)).find((file) => existsSync(file));
  if (!found) {
    throw new Error(`${program} is not on PATH; run these tests through .ci/editors`);
  }
  return realpathSync(found);
}
