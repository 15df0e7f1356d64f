// The types of what the build adds to the page's scripts.

/** A download. It is gzipped, and cut into scripts that each call receivePiece() with their text in base64. */
interface Part {
  scripts: string[];
}

/** The first line of page.js, from pack.mjs. */
declare const contents: {
  /** The script that defines createProgram(). */
  loader: string;
  wasm: Part;
  /** The files that are there from the start, one after another, and their sizes by path. */
  files: Part & { sizes: Record<string, number> };
  /** The files that are downloaded when needed, by path. */
  later: Record<string, Part>;
};

interface FileSystemInMemory {
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  unlink(path: string): void;
  writeFile(path: string, data: Uint8Array | string, options?: { canOwn: boolean }): void;
}

/** See exports.cpp. */
interface Program {
  FS: FileSystemInMemory;
  wasmTable: WebAssembly.Table;
  callMain(): number;

  advance(width: number, height: number, pixelRatio: number, mayWork: boolean): boolean;
  redraw(): void;
  showMessage(text: string, isError: boolean): void;
  openFiles(paths: string[]): void;
  reloadFonts(): void;
  forgetFrame(): void;
  forgetWebGlObjects(): void;

  moveMouse(x: number, y: number): void;
  leaveWithMouse(): void;
  setMouseButton(button: number, isDown: boolean): void;
  turnWheel(x: number, y: number): void;
  isOnPicture(x: number, y: number): boolean;
  canScrollAt(x: number, y: number): boolean;
  pressFinger(x: number, y: number): void;
  moveFinger(x: number, y: number): boolean;
  liftFinger(): void;
  cancelFinger(): void;

  setFocus(hasFocus: boolean): void;
  setModifiers(ctrl: boolean, shift: boolean, alt: boolean): void;
  takesKey(name: string, ctrl: boolean, shift: boolean, alt: boolean, isTyping: boolean): boolean;
  setKey(name: string, isDown: boolean): void;
  typeText(text: string): void;
  setClipboard(text: string): void;
}

declare function createProgram(options: {
  instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): void;
  pause: unknown;
  startFiber(entry: number): void;
}): Promise<Program>;

// JavaScript Promise Integration.
declare namespace WebAssembly {
  class Suspending {
    constructor(wait: () => Promise<unknown>);
  }
  function promising(exported: () => void): () => Promise<void>;
}
