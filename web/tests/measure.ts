// Measures what docs/browser.md reports. Arguments choose among: start, frames, problems, and names of examples.
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { Device, type Screen, phone, tablet } from "./device.ts";
import { example, fragmentOf, root, serveSite } from "./site.ts";
import { runWasmCli } from "./wasm-cli.ts";

const chromebook: Screen = { width: 1366, height: 650, deviceScaleFactor: 1 };

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** A clock of the processor time of the page's thread, which other work on the machine does not add to. */
async function threadClock(device: Device): Promise<() => Promise<number>> {
  const session = await device.page.createCDPSession();
  await session.send("Performance.enable");
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
  };
}

async function measureStart(): Promise<void> {
  await using site = await serveSite();
  const lesson = fragmentOf(example("lessons/02-top-of-a-throw"));
  for (const [name, screen, fragment] of [
    ["a lesson's link on a phone", phone, lesson],
    ["the gallery on a tablet", tablet, ""],
  ] as const) {
    const times = [];
    for (let visit = 0; visit < 5; visit++) {
      await using device = await Device.with(screen);
      await device.open(site.address + fragment);
      times.push(await device.page.evaluate(() => performance.getEntriesByName("first-frame")[0]?.startTime ?? NaN));
    }
    console.log(`First frame of ${name}, in ms: ${times.map((time) => time.toFixed(0)).join(", ")}`);
  }
}

/** The animation frames in which the app drew something new, over three seconds. */
function drawnFrames(device: Device): Promise<number[]> {
  return device.page.evaluate(async () => {
    const canvas = CanvasRenderingContext2D.prototype;
    const put = Reflect.get(canvas, "putImageData");
    const drawn = new Set<number>();
    canvas.putImageData = function (this: CanvasRenderingContext2D, ...parts: unknown[]) {
      drawn.add(Number(document.timeline.currentTime));
      Reflect.apply(put, this, parts);
    };
    await new Promise((resolve) => setTimeout(resolve, 3000));
    return [...drawn];
  });
}

async function measureFrames(names: string[]): Promise<void> {
  await using site = await serveSite();
  for (const [screenName, screen] of Object.entries({ phone, chromebook, tablet })) {
    await using device = await Device.with(screen);
    const rows: { name: string; rate: number; busyMs: number }[] = [];
    for (const name of names) {
      await device.page.goto("about:blank");
      await device.open(site.address + fragmentOf(example(name)));
      await device.tap("Play");
      const clock = await threadClock(device);
      const before = await clock();
      const frames = await drawnFrames(device);
      const busyMs = ((await clock()) - before) / frames.length;
      const span = (frames.at(-1) ?? 0) - (frames[0] ?? 0);
      if (span > 500) rows.push({ name, rate: (1000 * (frames.length - 1)) / span, busyMs });
    }
    console.log(`On a ${screenName}: frames a second, and the page's processor time for each`);
    for (const { name, rate, busyMs } of rows) console.log(`  ${name} ${rate.toFixed(0)}, ${busyMs.toFixed(1)} ms`);
    const [rate, busyMs] = [median(rows.map((row) => row.rate)), median(rows.map((row) => row.busyMs))];
    console.log(`  median ${rate.toFixed(0)}, ${busyMs.toFixed(1)} ms`);
  }
}

function problems(): string[][] {
  const folder = join(root, "tests/problems");
  const answers = JSON.parse(readFileSync(join(folder, "answers.json"), "utf8")) as Record<
    string,
    { args: [string, ...string[]]; expect: object }
  >;
  return Object.entries(answers).map(([name, { args, expect }]) => [
    args[0],
    join(folder, `${name}.freebody`),
    ...args.slice(1),
    ...Object.keys(expect).flatMap((formula) => ["--report", formula]),
    "--json",
  ]);
}

function nativeSeconds(commands: string[][]): number {
  const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
  const lines = commands.map((words) => [join(root, "build/bin/freebody-cli"), ...words].map(quoted).join(" "));
  const input = `TIMEFORMAT='%U %S'; time { ${lines.join("\n")}\n} >/dev/null 2>&1`;
  const [user = NaN, system = NaN] = spawnSync("bash", { input, encoding: "utf8" }).stderr.split(" ").map(Number);
  return user + system;
}

async function wasmSeconds(commands: string[][]): Promise<number> {
  const before = process.threadCpuUsage();
  for (const words of commands) await runWasmCli(words);
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1e6;
}

const idle = () => problems().map(() => ["--version"]);

// The problems print their answers, so they are run in a process whose output is dropped.
async function timeProblemsInWasm(): Promise<void> {
  const seconds = [await wasmSeconds(problems()), await wasmSeconds(problems()), await wasmSeconds(idle())];
  process.stderr.write(`\n${seconds.join(" ")}`);
  process.exitCode = 0;
}

function measureProblems(): void {
  const child = spawnSync(process.execPath, [import.meta.filename, "wasm-problems"], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [first = NaN, second = NaN, starts = NaN] = child.stderr.replace(/.*\n/s, "").split(" ").map(Number);
  const [native, nativeStarts] = [nativeSeconds(problems()), nativeSeconds(idle())];
  console.log(`${String(problems().length)} problems, in processor seconds:`);
  console.log(`  native ${native.toFixed(2)}, of which starting ${nativeStarts.toFixed(2)}`);
  console.log(
    `  WebAssembly ${first.toFixed(2)}, then again ${second.toFixed(2)}, of which starting ${starts.toFixed(2)}`,
  );
  const ratio = (seconds: number) => ((seconds - starts) / (native - nativeStarts)).toFixed(2);
  console.log(`  ratio without the starts ${ratio(first)}, then ${ratio(second)}`);
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : ["start", "frames", "problems"];
const examples = readdirSync(join(root, "examples")).flatMap((file) => /(.*)\.freebody$/.exec(file)?.[1] ?? []);
const named = examples.filter((name) => wanted.includes(name));
if (wanted.includes("wasm-problems")) await timeProblemsInWasm();
if (wanted.includes("start")) await measureStart();
if (wanted.includes("frames")) await measureFrames(examples.filter((_, index) => index % 6 === 0));
if (named.length > 0) await measureFrames(named);
if (wanted.includes("problems")) measureProblems();
