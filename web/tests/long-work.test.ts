import assert from "node:assert/strict";
import { test } from "node:test";

import { Device, eventually, tablet } from "./device.ts";
import { example, fragmentOf, serveSite } from "./site.ts";

// Its halt is days of computing away.
const endless = {
  freebody: 2,
  parameters: { k: { value: 10, min: 5, max: 20 } },
  bodies: [{ name: "bob", mass: 1, position: [1, 0], gravity: false }],
  forces: [{ type: "spring", between: ["bob", [0, 0]], stiffness: "k", length: 0.5 }],
  halts: [{ when: "t = 1e12" }],
  report: ["bob.x"],
};

async function startASweep(device: Device): Promise<void> {
  await device.tap("Solve", "Sweep");
  await device.scrollTo("Run the sweep");
  await device.tap("Run the sweep");
}

test("the world plays and the page answers during endless work, which can be cancelled", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.open(site.address + fragmentOf(endless));
  await startASweep(device);
  await device.find("Cancel");
  await device.tap("Play");
  await eventually("the clock to pass 1 s", async () => parseFloat((await device.find("Clock")).text) > 1);
  await device.photograph("long-work");
  await device.tap("Pause", "Cancel");
  await device.find("Run the sweep");
});

test("a world whose every step is slow can be left while it is being computed", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  const bodies = Array.from({ length: 2000 }, (_, index) => ({
    name: `star${String(index)}`,
    mass: 1e8,
    position: [Math.sqrt(index) * Math.cos(2.4 * index), Math.sqrt(index) * Math.sin(2.4 * index)],
  }));
  await device.open(site.address + fragmentOf({ freebody: 2, gravity: 0, gravitation: true, bodies }));
  await device.tap("Play");
  await device.page.evaluate((hash) => (location.hash = hash), fragmentOf(example("projectile")));
  await eventually("the new world", async () => (await device.page.title()).startsWith("Projectile"));
  await device.tap("Play");
  await device.find(/at t\s=\s2\.07\ss/);
});

test("a browser that cannot suspend work asks whether to go on", async () => {
  await using site = await serveSite();
  await using device = await Device.with(tablet);
  await device.page.evaluateOnNewDocument(() => Reflect.deleteProperty(WebAssembly, "promising"));
  const questions: string[] = [];
  device.page.on("dialog", (dialog) => {
    questions.push(dialog.message());
    void dialog.dismiss();
  });
  await device.open(site.address + fragmentOf(endless));
  await startASweep(device);
  await device.find(/The work was interrupted/);
  assert.match(questions.join(), /taking a while/);
});
