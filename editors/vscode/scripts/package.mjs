// Builds the .vsix, with the server inside. `dist/` holds exactly what is packed.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

/** @type {Record<string, string | undefined>} Rust's name for each vsce target. */
const TRIPLES = {
  "alpine-arm64": "aarch64-unknown-linux-musl",
  "alpine-x64": "x86_64-unknown-linux-musl",
  "darwin-arm64": "aarch64-apple-darwin",
  "darwin-x64": "x86_64-apple-darwin",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "linux-armhf": "armv7-unknown-linux-gnueabihf",
  "linux-x64": "x86_64-unknown-linux-gnu",
  "win32-arm64": "aarch64-pc-windows-msvc",
  "win32-x64": "x86_64-pc-windows-msvc",
};

const extension = path.dirname(import.meta.dirname);
const repository = path.join(extension, "../..");
const dist = path.join(extension, "dist");
/** npm runs scripts in the package's folder, but the user's paths start where they typed them. */
const userFolder = process.env.INIT_CWD ?? process.cwd();

/**
 * @param {string | undefined} triple Nothing, for this machine.
 * @returns {string} The binary's path.
 */
function buildServer(triple) {
  const target = triple ? ["--target", triple] : [];
  const args = ["build", "--release", "--locked", "--bin", "specls", "--message-format=json-render-diagnostics"];
  const messages = execFileSync("cargo", [...args, ...target], {
    cwd: repository,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  // Cargo's own report of the path holds under any `target-dir`.
  const executable = /"executable":("(?:[^"\\]|\\.)*specls(?:\.exe)?")/.exec(messages)?.[1];
  if (!executable) {
    throw new Error("cargo built no specls binary");
  }
  return String(JSON.parse(executable));
}

/**
 * @param {string} binary
 * @param {string} target
 */
function addServer(binary, target) {
  const isWindows = target.startsWith("win32");
  const magic = isWindows ? /^4d5a/ : target.startsWith("darwin") ? /^(cffaedfe|cafebabe)/ : /^7f454c46/;
  const bytes = fs.readFileSync(binary);
  if (!magic.test(bytes.toString("hex", 0, 4))) {
    throw new Error(`${binary} is not a program for ${target}`);
  }
  fs.mkdirSync(path.join(dist, "server"));
  fs.writeFileSync(path.join(dist, "server", isWindows ? "specls.exe" : "specls"), bytes, { mode: 0o755 });
}

/** @returns {Promise<string[]>} The folders of the npm packages that went into the bundle. */
async function addBundle() {
  const { metafile } = await build({
    absWorkingDir: extension,
    entryPoints: ["src/extension.ts"],
    outdir: dist,
    bundle: true,
    external: ["vscode"],
    platform: "node",
    target: "node20",
    minify: true,
    metafile: true,
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  );
  return [...new Set(folders)];
}

/** @param {string[]} packages */
function addLicences(packages) {
  /** @type {(folder: string) => string} */
  const licencesIn = (folder) =>
    fs
      .readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => fs.readFileSync(path.join(folder, name), "utf8"))
      .join("\n\n");
  const notices = packages.map((folder) => `# ${path.basename(folder)}\n\n${licencesIn(path.join(extension, folder))}`);
  const own = ["LICENSE-MIT", "LICENSE-APACHE"].map((name) => fs.readFileSync(path.join(repository, name), "utf8"));
  fs.writeFileSync(path.join(dist, "LICENSE.txt"), ["MIT OR Apache-2.0, at your option.", ...own].join("\n\n"));
  fs.writeFileSync(path.join(dist, "ThirdPartyNotices.txt"), notices.join("\n\n"));
}

async function main() {
  const { values } = parseArgs({ options: { target: { type: "string" }, out: { type: "string" } } });
  const host = `${process.platform}-${process.arch === "arm" ? "armhf" : process.arch}`;
  const target = values.target ?? host;
  if (!TRIPLES[target]) {
    throw new Error(`unknown target ${target}; use one of ${Object.keys(TRIPLES).join(", ")}`);
  }
  const binary = process.env.SPECLS
    ? path.resolve(userFolder, process.env.SPECLS)
    : buildServer(target === host ? undefined : TRIPLES[target]);

  fs.rmSync(dist, { recursive: true, force: true });
  fs.mkdirSync(dist);
  addServer(binary, target);
  addLicences(await addBundle());
  for (const file of ["package.json", "README.md", "../../grammars/specls.tmLanguage.json"]) {
    fs.copyFileSync(path.join(extension, file), path.join(dist, path.basename(file)));
  }
  // Without this file vsce warns that it might be packing too much.
  fs.writeFileSync(path.join(dist, ".vscodeignore"), "");

  const packagePath = values.out ? path.resolve(userFolder, values.out) : path.join(extension, `specls-${target}.vsix`);
  fs.mkdirSync(path.dirname(packagePath), { recursive: true });
  await createVSIX({ cwd: dist, packagePath, target, dependencies: false, allowMissingRepository: true });
}

try {
  await main();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
