// The page of `specls trace --format html`, in Chromium.

import assert from "node:assert/strict";
import * as path from "node:path";
import { after, it } from "node:test";
import { launchChromium, type BrowserContextOptions, type Page } from "../editors/support/chromium.ts";
import { PATIENCE_MS } from "../editors/support/sandbox.ts";
import { MARKUP, writePage } from "./library.ts";

const ALL = ["REQ-FINE-001", "REQ-FINE-002", "REQ-FINE-003", "REQ-LOAN-001", "REQ-LOAN-002"];

const { sandbox, url } = writePage();
const browser = await launchChromium();
after(async () => {
  await browser.close();
  sandbox.remove();
});

/** Each test also fails if the page loads anything or reports an error. */
function onPage(name: string, test: (page: Page) => Promise<void>, options: BrowserContextOptions = {}): void {
  it(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    const events: string[] = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    await page.goto(url);
    await test(page);
    assert.deepEqual(events, [url]);
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
    }
    await page.close();
  });
}

function shown(page: Page): Promise<string[]> {
  return page.locator("tbody tr:visible > th > b").allTextContents();
}

onPage("draws the coverage in proportion", async (page) => {
  const legend = await page.locator(".legend li").allInnerTexts();
  assert.deepEqual(
    legend.map((text) => text.trim()),
    ["Code and tests 1", "Tests only 1", "Code only 1", "Not cited 1", "Retired 1"],
  );
  const parts = await page
    .locator(".bar span")
    .evaluateAll((all) => all.map((it) => [it.getBoundingClientRect().width, getComputedStyle(it).backgroundColor]));
  assert.equal(new Set(parts.map(([width]) => Math.round(Number(width) / 10))).size, 1);
  assert.equal(new Set(parts.map(([, colour]) => colour)).size, 5);
  assert.equal(await page.locator(".specs a:visible").count(), ALL.length);
});

onPage("shows links, drift and failures", async (page) => {
  const renew = page.getByRole("row", { name: "REQ-LOAN-001" });
  assert.match(await renew.innerText(), /ARCH-001.*src\/loans\.py:1.*test_a_member_renews.*2 failed/s);
  assert.equal(await renew.locator("del").innerText(), "The due date moves by 14 days");
  assert.equal(await renew.locator("ins").innerText(), "The due date moves by 21 days");
  assert.match(await page.locator("main").innerText(), /Gate C2 failed.*spec-conflict.*`REQ-FINE-009` is not/s);
});

onPage("keeps markup in a title as text", async (page) => {
  assert.equal(await page.getByRole("row", { name: "REQ-FINE-002" }).locator("th div").innerText(), MARKUP);
});

onPage("filters by words and by state", async (page) => {
  await page.getByLabel("Filter").fill("test_desk HOLD");
  assert.deepEqual(await shown(page), ["REQ-LOAN-002"]);
  assert.equal(await page.getByRole("status").innerText(), "1 of 5 shown");
  await page.getByLabel("Filter").fill("");
  for (const [label, expected] of [
    ["Drifted", ["REQ-LOAN-001"]],
    ["Failing", ["REQ-LOAN-001", "REQ-LOAN-002"]],
    ["Not cited", ["REQ-FINE-002"]],
    ["With gaps", ALL.filter((id) => id !== "REQ-FINE-003")],
    ["All", ALL],
  ] as const) {
    await page.getByRole("combobox").selectOption({ label });
    assert.deepEqual(await shown(page), expected, label);
  }
});

onPage("leads from a square to a row that was filtered out", async (page) => {
  await page.getByLabel("Filter").fill("no such words");
  assert.deepEqual(await shown(page), []);
  await page.getByTitle("REQ-LOAN-002: Tests only").click();
  assert.equal(await page.locator("tr:target:visible > th > b").innerText(), "REQ-LOAN-002");
});

onPage(
  "loses only the filter without scripts",
  async (page) => {
    assert.deepEqual(await shown(page), ALL);
    assert.equal(await page.getByLabel("Filter").isVisible(), false);
  },
  { javaScriptEnabled: false },
);

onPage(
  "fits a dark phone",
  async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 24, 28)");
  },
  { viewport: { width: 390, height: 800 }, colorScheme: "dark" },
);
