import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer, { type Browser, type Frame, type Page } from "puppeteer-core";

import type { Control } from "../site/types.js";
import { root } from "./site.ts";

export interface Screen {
  width: number;
  height: number;
  deviceScaleFactor: number;
}
export interface Point {
  x: number;
  y: number;
}

/** What a phone's browser leaves for the page. */
export const phone: Screen = { width: 390, height: 664, deviceScaleFactor: 3 };
export const phoneOnItsSide: Screen = { width: 844, height: 340, deviceScaleFactor: 3 };
export const tablet: Screen = { width: 1180, height: 820, deviceScaleFactor: 2 };
export const uprightTablet: Screen = { width: 820, height: 1180, deviceScaleFactor: 2 };

export const browserName = process.env.FREEBODY_BROWSER ?? "chromium";
export const isFirefox = browserName.includes("firefox");

function launch(downloads: string, isDark: boolean): Promise<Browser> {
  const executablePath = execFileSync("which", [browserName], { encoding: "utf8" }).trim();
  if (isFirefox) {
    const extraPrefsFirefox = {
      "browser.download.dir": downloads,
      "browser.download.folderList": 2,
      "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
    };
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  if (isDark) args.push("--force-dark-mode");
  return puppeteer.launch({ executablePath, args, downloadBehavior: { policy: "allow", downloadPath: downloads } });
}

function matches({ name, text, kind }: Control, wanted: string | RegExp): boolean {
  return [name, text, kind].some((each) => (typeof wanted === "string" ? each === wanted : wanted.test(each)));
}

export function middleOf({ x, y, width, height }: Control): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The first thing that `look` finds. */
export async function eventually<Found>(what: string, look: () => Promise<Found | undefined | false>): Promise<Found> {
  const end = Date.now() + 60_000;
  while (Date.now() < end) {
    const found = await look();
    if (found) return found;
    await sleep(50);
  }
  throw new Error(`Waited in vain for ${what}.`);
}

/** A browser with a fresh profile and a touch screen. */
export class Device implements AsyncDisposable {
  readonly page: Page;
  /** Where the app is, if that is inside the page. */
  frame: Frame;
  private readonly folder: string;
  private readonly errors: string[] = [];

  static async with(screen: Screen, { isDark = false } = {}): Promise<Device> {
    const folder = mkdtempSync(join(tmpdir(), "freebody-"));
    const page = await (await launch(folder, isDark)).newPage();
    await page.setViewport({ ...screen, hasTouch: true, isMobile: !isFirefox });
    return new Device(page, folder);
  }

  private constructor(page: Page, folder: string) {
    this.page = page;
    this.frame = page.mainFrame();
    this.folder = folder;
    page.on("pageerror", (error) => this.errors.push(String(error)));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.page.browser().close();
    rmSync(this.folder, { recursive: true });
    if (this.errors.length > 0) throw new Error(`The page threw: ${this.errors.join("\n")}`);
  }

  /** It is closed with this one. */
  async anotherTab(): Promise<Device> {
    return new Device(await this.page.browser().newPage(), this.folder);
  }

  async open(address: string): Promise<void> {
    await this.page.goto(address);
    await this.started();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.started();
  }

  async started(): Promise<void> {
    await this.frame.waitForSelector("#notice[hidden]", { timeout: 60_000 });
  }

  controls(): Promise<Control[]> {
    return this.frame.evaluate(() => {
      const controls: Control[] = [];
      window.freebody?.listControls.call(controls);
      return controls;
    });
  }

  /** Waits for a control of this name, text or class. */
  async find(wanted: string | RegExp): Promise<Control> {
    // A name counts before a caption that says the same.
    const look = async () => {
      const found = (await this.controls()).filter((each) => each.enabled && matches(each, wanted));
      return found.find(({ name }) => name === wanted) ?? found[0];
    };
    return eventually(String(wanted), look).catch(async (error: unknown) => {
      await this.photograph("failure");
      throw error;
    });
  }

  async shows(wanted: RegExp): Promise<boolean> {
    return (await this.controls()).some((each) => matches(each, wanted));
  }

  async tap(...controls: (string | RegExp)[]): Promise<void> {
    for (const control of controls) await this.tapAt(middleOf(await this.find(control)));
  }

  async tapAt(point: Point): Promise<void> {
    await this.drag([point, point]);
  }

  /** Moves one finger along each path, all at once. */
  async drag(...paths: [Point, Point][]): Promise<void> {
    const corner = (await (await this.frame.frameElement())?.boundingBox()) ?? { x: 0, y: 0 };
    const at = ([from, to]: [Point, Point], part: number): [number, number] => [
      corner.x + from.x + part * (to.x - from.x),
      corner.y + from.y + part * (to.y - from.y),
    ];
    const fingers = [];
    for (const path of paths) fingers.push({ path, touch: await this.page.touchscreen.touchStart(...at(path, 0)) });
    if (paths.some(([from, to]) => from !== to)) {
      for (let step = 1; step <= 8; step++) {
        for (const { path, touch } of fingers) await touch.move(...at(path, step / 8));
      }
      // A finger that rests before it lifts flings nothing.
      await sleep(200);
    }
    for (const { touch } of fingers) await touch.end();
    await this.settle();
  }

  /** Drags the list that is in sight until all of a control is. */
  async scrollTo(wanted: string | RegExp): Promise<void> {
    await eventually(`${String(wanted)} to scroll into sight`, async () => {
      const controls = await this.controls();
      if (controls.some((each) => matches(each, wanted) && each.height >= (each.kind === "QLabel" ? 16 : 44)))
        return true;
      const lists = controls.filter(({ kind }) => kind.endsWith("FlickArea")).sort((a, b) => a.width - b.width);
      if (!lists[0]) return false;
      const { x, y, height } = lists[0];
      await this.drag([
        { x: x + 8, y: y + 0.8 * height },
        { x: x + 8, y: y + 0.3 * height },
      ]);
      return false;
    });
  }

  async settle(): Promise<void> {
    await this.frame.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  }

  /** Waits for the browser to save a file whose name ends so. */
  async downloaded(ending: string): Promise<{ path: string; text: string }> {
    return eventually(`a download of ${ending}`, () => {
      const name = readdirSync(this.folder).find((each) => each.endsWith(ending));
      const text = name && readFileSync(join(this.folder, name), "utf8");
      return Promise.resolve(text ? { path: join(this.folder, name), text } : undefined);
    });
  }

  /** Into build/screenshots, for people to look at. */
  async photograph(name: string): Promise<void> {
    const folder = join(root, "build/screenshots", browserName.replace(/.*\//, ""));
    mkdirSync(folder, { recursive: true });
    await this.settle();
    await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
