import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { Device, tablet } from "./device.ts";
import { example, fragmentOf, root, serveSite } from "./site.ts";

async function openFile(device: Device, path: string): Promise<void> {
  const [chooser] = await Promise.all([device.page.waitForFileChooser(), device.tap("Open")]);
  await chooser.accept([join(root, path)]);
}

async function setSpeed(device: Device, digit: string): Promise<void> {
  await device.tap("v0", digit, "Done");
}

test("a file opens, and its table downloads with the right range", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.open(site.address);
  await openFile(device, "README.md");
  await device.find(/README\.md.*line 1/s);
  await device.photograph("gallery");
  await openFile(device, "examples/projectile.freebody");
  await device.tap("Export", "Save CSV…");
  const rows = (await device.downloaded(".csv")).text.trim().split("\n");
  await device.photograph("export");
  const [vx, vy] = [12 * Math.cos((50 * Math.PI) / 180), 12 * Math.sin((50 * Math.PI) / 180)];
  const range = (vx * (vy + Math.sqrt(vy ** 2 + 2 * 9.81 * 2))) / 9.81;
  assert.ok(Math.abs(Number(rows.at(-1)?.split(",")[1]) - range) < 1e-8 * range, rows.at(-1));
});

test("worksheets download as a PDF", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.open(site.address + fragmentOf(example("incline")));
  await device.tap("Lesson", "Add a question", "Speed of A");
  for (const control of ["New numbers change θ", "New numbers change μ", "Save worksheets…"]) {
    await device.scrollTo(control);
    await device.tap(control);
  }
  const { text } = await device.downloaded(".pdf");
  assert.ok(text.startsWith("%PDF-"));
  // Thirty versions, and the key.
  assert.ok(text.split("/Type /Page\n").length > 31);
});

test("a file that is dropped opens", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.open(site.address);
  await device.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.freebody"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, example("pendulum"));
  await device.find("Play");
  assert.equal(await device.page.title(), "Pendulum – Freebody");
});

test("unsaved work, a saved world, the library and the theme survive a reload", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.open(site.address + fragmentOf(example("projectile")));
  await setSpeed(device, "5");
  await setSpeed(device, "7");
  await device.reload();
  await device.find("Recover unsaved work?");
  await device.photograph("recovery");
  await device.tap("Recover");
  await device.find(/^Recovered/);
  assert.equal((await device.find("v0")).text, "7");

  await device.tap("Menu", "Save");
  assert.match((await device.downloaded(".freebody")).text, /"v0": \{"value": 7,/);
  await device.tap("Menu", "Save a copy to my library", "Menu");
  await device.scrollTo("Dark theme");
  await device.tap("Dark theme");
  await device.page.goto("about:blank");
  await device.open(site.address);
  await device.find("Your library");
  await device.find("Your recent worlds");
  assert.equal(await device.shows(/Recover unsaved/), false);
  await device.photograph("library");
  await device.tap("Options for Projectile", "Remove", "Undo");
  await device.find("Your library");
  await device.tap("Projectile");
  assert.equal((await device.find("v0")).text, "7");
  await device.tap("Menu");
  await device.scrollTo("Light theme");
});

test("the unsaved work of a tab that is still open is not offered in another", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.open(site.address + fragmentOf(example("projectile")));
  await setSpeed(device, "5");
  const second = await device.anotherTab();
  await second.open(site.address);
  assert.equal(await second.shows(/Recover unsaved/), false);
  await device.page.close();
  await second.reload();
  await second.find("Recover unsaved work?");
});

test("a full storage is reported", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.open(site.address + fragmentOf(example("projectile")));
  await device.page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await setSpeed(device, "5");
  await device.find(/No backup of your changes can be kept.*no more room/);
  await device.tap("Menu", "Save");
  assert.match((await device.downloaded(".freebody")).text, /"v0": \{"value": 5,/);
  await device.find(/^Saved Projectile/);
});

test("the app works where storage is refused", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.page.evaluateOnNewDocument(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await device.open(site.address + fragmentOf(example("projectile")));
  await setSpeed(device, "5");
  await device.find(/does not let the page store anything/);
});
