import assert from "node:assert/strict";
import { test } from "node:test";

import { Device, eventually, phone, phoneOnItsSide, tablet, uprightTablet } from "./device.ts";
import { example, fragmentOf, serveSite } from "./site.ts";

test("the app opens a link offline after one visit", async () => {
  await using site = await serveSite();
  await using device = await Device.with(phone);
  await device.open(site.address);
  await device.page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  await site.stop();
  await device.page.goto("about:blank");
  await device.open(site.address + fragmentOf(example("lessons/02-top-of-a-throw")));
  await device.find("Check and run");
});

test("a program that cannot be fetched is reported", async () => {
  await using site = await serveSite();
  await using device = await Device.with(phone);
  await device.page.setRequestInterception(true);
  device.page.on("request", (request) => void (request.url().endsWith(".gzip") ? request.abort() : request.continue()));
  await device.page.goto(site.address);
  await device.page.waitForSelector("::-p-text(could not be loaded)");
  await device.photograph("not-loaded");
});

test("a pinch zooms the world and not the page", async () => {
  await using site = await serveSite();
  await using device = await Device.with(uprightTablet);
  await device.open(site.address + fragmentOf({ freebody: 2 }));
  const { x, y } = { x: 440, y: 400 };
  const at = (across: number, down = 0) => ({ x: x + across, y: y + down });
  const placeBodies = async (down: number) => {
    for (const across of [-200, 200]) {
      await device.tap("Body");
      await device.tapAt(at(across, down));
    }
    await device.tap("Select");
  };
  await placeBodies(-100);
  await device.drag([at(-40, 40), at(-160, 40)], [at(40, 40), at(160, 40)]);
  assert.equal(await device.page.evaluate(() => visualViewport?.scale), 1);
  await placeBodies(100);
  await device.tap("Menu", "Save");
  const { bodies } = JSON.parse((await device.downloaded(".freebody")).text) as { bodies: { position: number[] }[] };
  const [a = 0, b = 0, c = 0, d = 0] = bodies.map(({ position }) => position[0]);
  // The fingers ended four times as far apart. Places are rounded to the grid.
  const zoom = (b - a) / (d - c);
  assert.ok(zoom > 3.5 && zoom < 4.5, String(zoom));
});

for (const [name, screen, isDark] of [
  ["phone", phone, true],
  ["phone-on-its-side", phoneOnItsSide, false],
  ["tablet", tablet, true],
  ["upright-tablet", uprightTablet, false],
] as const) {
  test(`a world plays to its answer, with every button whole on the screen: ${name}`, async () => {
    await using site = await serveSite();
    await using device = await Device.with(screen, { isDark });
    await device.open(site.address + fragmentOf(example("projectile")));
    const buttons = (await device.controls()).filter(({ kind }) => kind === "fb::Button");
    for (const wanted of ["Gallery", "Undo", "Menu", "Select", "More", "Rewind", "Play", "Speed"]) {
      const button = buttons.find((each) => each.name === wanted);
      assert.ok(button && button.width >= 44 && button.height >= 44, wanted);
    }
    await device.photograph(`world-${name}`);
    await device.tap("Play");
    await eventually("the time of flight", () => device.shows(/at t\s=\s2\.07\ss/));
    if (await device.shows(/^Graphs$/)) await device.tap("Graphs");
    await device.photograph(`answer-${name}`);
  });
}
