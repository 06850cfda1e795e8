import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";

import { Device, phone } from "./device.ts";
import { example, fragmentOf, serveSite } from "./site.ts";

async function follow(device: Device, fragment: string): Promise<void> {
  await device.page.evaluate((hash) => (location.hash = hash), fragment);
}

test("a bad link says why and leaves the open world, and a good one takes its place", async () => {
  await using site = await serveSite();
  await using device = await Device.with(phone);
  const good = fragmentOf(example("pendulum"));
  await device.open(site.address + good.slice(0, 200));
  await device.find(/link is cut short/);
  await device.photograph("link-cut-short");
  await follow(device, good);
  await device.find("Play");
  for (const [fragment, message] of [
    [good.slice(0, -4) + "AAAA", /link is damaged/],
    [fragmentOf(" ".repeat(10_000_001)), /too large for a link/],
    [fragmentOf('{"freebody": 2, "bodys": []}'), /bodys/],
    [fragmentOf(randomBytes(760_000).toString("base64")), /too large for a link/],
    ["#top", /has no world in it/],
  ] as const) {
    await follow(device, fragment);
    await device.find(message);
    await device.tap("Dismiss");
    assert.equal(await device.page.title(), "Pendulum – Freebody");
  }
});

test("a link's text stays text, and is sent nowhere", async () => {
  await using site = await serveSite();
  await using device = await Device.with(phone);
  const markup = '<img src="seen.png" onerror="document.title=1"></title><script>document.title=2</script>';
  const asked: string[] = [];
  device.page.on("request", (request) => asked.push(request.url().replace(/#.*/, "")));
  await device.open(site.address + fragmentOf({ freebody: 2, title: markup, description: markup }));
  await device.find(markup);
  assert.equal(await device.page.title(), `${markup} – Freebody`);
  assert.equal(await device.page.evaluate(() => document.querySelectorAll("script").length), 1);
  const others = asked.filter((url) => url.startsWith("http") && !url.startsWith(`${site.address}app-`));
  assert.deepEqual(
    others.filter((url) => !url.endsWith("/service-worker.js")),
    [site.address],
  );
});
