// The machine's own Chromium, so that Playwright downloads none.

import { chromium, type Browser } from "playwright-core";
import { onPath } from "./paths.ts";

export type { Browser, BrowserContextOptions, Page } from "playwright-core";

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: onPath("chromium") });
}
