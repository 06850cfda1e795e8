/** A C++ function, from `callback` in src/app/browser/host.h. */
export interface Callback<Value> {
  call(value: Value): void;
  delete(): void;
}

export type Upload = { name: string; bytes: ArrayBuffer } | { name: string; refusal: string };

/** The part of a widget that is in sight, in CSS pixels. */
export interface Control {
  kind: string;
  name: string;
  text: string;
  enabled: boolean;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** From src/app/browser/page_events.cpp. */
export interface App {
  maxFileBytes: number;
  openLink: Callback<string>;
  openFile: Callback<Upload>;
  keepWork: Callback<null>;
  listControls: Callback<Control[]>;
}

/** What fibers need of Emscripten. */
export interface Runtime {
  stackSave(): number;
  stackRestore(pointer: number): void;
  allocate(size: number): number;
  functionAt(pointer: number): (argument: number) => void;
}

declare global {
  interface Window {
    freebody?: App;
  }

  namespace WebAssembly {
    const promising: ((entry: (argument: number) => void) => (argument: number) => Promise<void>) | undefined;
    const Exception: new () => object;
    const Suspending: new (waiting: () => Promise<boolean>) => object;
  }
}
