/** Emscripten's loader, which the build puts beside this. It runs `main`. */
export default function start(options: {
  host: object;
  makeFibers: typeof import("./fibers.js").makeFibers;
  qtContainerElements: Element[];
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<unknown>;
