import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { root } from "./site.ts";

test("the known-answer problems pass in WebAssembly", (context) => {
  const words = ["tests/problems/check", "--cli", "web/tests/wasm-cli.ts", "--seconds", "180"];
  const run = spawnSync("python3", words, { cwd: root, encoding: "utf8" });
  context.diagnostic(run.stdout.trim());
  assert.equal(run.status, 0, run.stdout + run.stderr);
});
