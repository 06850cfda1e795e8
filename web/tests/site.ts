import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";

export const root = join(import.meta.dirname, "../..");

export interface Site extends AsyncDisposable {
  address: string;
  stop(): Promise<void>;
}

/** Serves the whole of build/ with no special headers, so the app is in a subfolder, as it is on a school's site. */
export async function serveSite(): Promise<Site> {
  const options = ["--bind", "127.0.0.1", "--directory", join(root, "build"), "0"];
  const server = spawn("python3", ["-u", "-m", "http.server", ...options], { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  const port = /port (\d+)/.exec(String(await once(server.stdout, "data")))?.[1];
  if (!port) throw new Error("The server did not start.");
  const stop = async () => {
    server.kill();
    await ended;
  };
  return { address: `http://127.0.0.1:${port}/web/`, stop, [Symbol.asyncDispose]: stop };
}

export function fragmentOf(world: string | object): string {
  return "#world=" + deflateSync(typeof world === "string" ? world : JSON.stringify(world)).toString("base64url");
}

export function example(name: string): string {
  return readFileSync(join(root, "examples", `${name}.freebody`), "utf8");
}
