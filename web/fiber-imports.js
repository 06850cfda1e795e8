// Has Emscripten take two functions of the app from site/fibers.js. A text that begins with "=" is an expression.
addToLibrary({
  $fibers__deps: ["$stackSave", "$stackRestore", "$wasmTable", "malloc"],
  $fibers: `=Module["makeFibers"]({
    stackSave, stackRestore, allocate: (size) => _malloc(size), functionAt: (pointer) => wasmTable.get(pointer) })`,
  freebody_start_fiber__deps: ["$fibers"],
  freebody_start_fiber: "=fibers.start",
  freebody_pause_fiber__deps: ["$fibers"],
  freebody_pause_fiber: "=fibers.pause",
});
