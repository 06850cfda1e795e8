#!/usr/bin/env node
// freebody-cli as WebAssembly, under Node.js.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

type Start = (options: {
  arguments: string[];
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}) => Promise<unknown>;

const built = join(import.meta.dirname, "../../build/wasm/bin/freebody-cli");
const start = createRequire(import.meta.url)(`${built}.js`) as Start;
const program = await WebAssembly.compile(readFileSync(`${built}.wasm`));

/** In a fresh instance of code that is compiled only once. It sets this process's exit code. */
export async function runWasmCli(words: string[]): Promise<void> {
  await start({
    arguments: words,
    instantiateWasm(imports, receive) {
      void WebAssembly.instantiate(program, imports).then(receive);
      return {};
    },
  });
}

if (import.meta.main) await runWasmCli(process.argv.slice(2));
