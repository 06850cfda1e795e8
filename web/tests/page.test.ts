import assert from "node:assert/strict";
import { test } from "node:test";

import { Device, eventually, middleOf, phone, phoneOnItsSide, tablet, uprightTablet } from "./device.ts";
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

test("a double tap opens a menu, whose item can be touched", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.open(site.address + fragmentOf({ freebody: 2 }));
  // On a busy machine, two taps may be too far apart to count as one double tap.
  await eventually("the menu", async () => {
    for (let tap = 0; tap < 2; tap++) await device.page.touchscreen.tap(400, 200);
    await device.settle();
    return device.shows(/^Add a body$/);
  });
  await device.tap("Add a body");
  await device.find("Mass");
});

test("a mouse and a keyboard edit and play a world", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.open(site.address + fragmentOf(example("projectile")));
  const { x, y } = middleOf(await device.find("θ"));
  await device.page.mouse.click(x, y);
  await device.page.keyboard.type("0");
  await device.page.keyboard.press("Enter");
  await device.page.mouse.click(600, 200);
  await device.page.keyboard.press("Space");
  // From 2 m, it falls for √(4 / 9.81) s.
  await device.find(/at t\s=\s0\.639\ss/);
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
