import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Device, eventually, phone, phoneOnItsSide, uprightTablet } from "./device.ts";
import { example, fragmentOf, root, serveSite } from "./site.ts";

/** Has the desktop app make a lesson by touch, copy its link, and save its page beside the site. */
function shareFromTheDesktop(address: string): string {
  const shared = join(root, "build/shared");
  mkdirSync(shared, { recursive: true });
  execFileSync("build/tests/app_tests", ["--gtest_filter=Teaching.ATeacherMakesALessonAndSharesIt"], {
    cwd: root,
    stdio: "pipe",
    env: { ...process.env, FREEBODY_SITE: address, FREEBODY_SHARED: shared },
  });
  return readFileSync(join(shared, "link.txt"), "utf8");
}

async function answer(device: Device, question: string, number: string): Promise<void> {
  await device.scrollTo(question);
  await device.tap(question);
  assert.equal(await device.frame.evaluate(() => (document.activeElement as HTMLElement).inputMode), "none");
  await device.tap(...number.split(""), "Done");
}

// A block of 2 kg is pulled 1.5 m up a rough slope of 30° by 3 kg: a = g (3 − 2 sin θ − 2 μ cos θ) / 5, with μ = 0.3.
// So v = √(3a) = 2.95 m/s, and T = 3 (g − a) = 20.7 N.
async function answerTheIncline(device: Device, picture: string): Promise<void> {
  await device.find("Check and run");
  await device.photograph(`${picture}-asked`);
  assert.equal(await device.shows(/2\.95|20\.7/), false);
  await answer(device, "Answer 1", "4");
  await answer(device, "Answer 2", "20.7");
  await device.tap("Check and run");
  await device.find("Timeline");
  await device.scrollTo(/^Right\. You said 20\.7\sN/);
  await device.photograph(`${picture}-told`);
}

async function handIn(device: Device): Promise<string> {
  await device.tap("Hand in", "Your name");
  assert.equal(await device.frame.evaluate(() => (document.activeElement as HTMLElement).inputMode), "text");
  await device.page.keyboard.type("Zoë");
  await device.tap("Save my answers…");
  return (await device.downloaded(".txt")).text;
}

for (const [name, screen, isDark] of [
  ["phone", phone, false],
  ["phone-on-its-side", phoneOnItsSide, true],
] as const) {
  test(`a lesson made in the desktop app opens from its link and is answered by touch: ${name}`, async () => {
    await using site = await serveSite();
    await using device = await Device.with(screen, { isDark });
    await device.open(shareFromTheDesktop(site.address));
    await answerTheIncline(device, `lesson-${name}`);
    await device.reload();
    const answers = await handIn(device);
    assert.match(answers, /Name: Zoë\n/);
    assert.match(answers, /Not quite\. You said 4 m\/s, and the answer is 2\.95 m\/s\./);
    assert.match(answers, /Right\. You said 20\.7 N/);
  });
}

test("the lesson is answered inside the web page that the desktop app saves", async () => {
  await using site = await serveSite();
  await using device = await Device.with(uprightTablet);
  shareFromTheDesktop(site.address);
  await device.page.goto(new URL("../shared/lesson.html", site.address).href);
  device.frame = await device.page.waitForFrame((frame) => frame.parentFrame() !== null);
  await device.started();
  await answerTheIncline(device, "lesson-in-a-page");
});

test("a lesson keeps its new numbers through the gallery and a reload, and unsaved work waits for it", async () => {
  await using site = await serveSite();
  await using device = await Device.with(phone);
  await device.open(site.address + fragmentOf(example("lessons/02-top-of-a-throw")));
  const problem = async () => (await device.find(/^A ball is thrown straight up at/)).text;
  const first = await problem();
  await device.scrollTo("New numbers");
  await device.tap("New numbers");
  await eventually("new numbers", async () => (await problem()) !== first);
  const drawn = await problem();
  await device.tap("Gallery", "Back");
  assert.equal(await problem(), drawn);
  await device.reload();
  assert.equal(await problem(), drawn);

  await device.tap("For teachers", "Edit a copy of this lesson", "Body");
  await device.page.touchscreen.tap(300, 250);
  await device.tap("Menu");
  assert.equal(await device.shows(/Recover unsaved/), false);
  await device.reload();
  assert.equal(await problem(), drawn);
  assert.equal(await device.shows(/Recover unsaved/), false);
  await device.tap("Gallery");
  await device.find("Recover unsaved work?");
});
