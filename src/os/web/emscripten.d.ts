// The names that Emscripten gives to a library in JavaScript, for the TypeScript checker.

declare function addToLibrary(library: object): void;
declare function autoAddDeps(library: object, name: string): void;

declare const Asyncify: {
  handleAsync<T>(work: () => Promise<T>): T;
  currData?: number;
  whenDone(): Promise<number>;
};
declare function _exit(status: number): void;
declare function handleException(error: unknown): void;
declare const HEAPU8: Uint8Array;
declare const HEAPU32: Uint32Array<ArrayBuffer>;
declare const HEAPF64: Float64Array;
declare function UTF8ToString(address: number, mostBytes?: number): string;
declare function stringToNewUTF8(text: string): number;
declare function err(line: string): void;

interface FileTree {
  analyzePath(path: string): { exists: boolean };
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, contents: Uint8Array, options: { canOwn: boolean }): void;
}
declare const FS: FileTree;
declare const PATH_FS: { resolve(path: string): string };

/** What passes between src/page and the program. */
interface GessoModule {
  printErr(line: string): void;
  thisProgram?: string;
  arguments?: string[];
  onRuntimeInitialized?(): void;
  onExit?(status: number): void;
  FS?: FileTree;
  deviceWasLost?: boolean;
}
declare const Module: GessoModule;

interface GessoEnding {
  status: number;
  files?: FileTree;
}
interface Window {
  gessoEnding: Promise<GessoEnding>;
}
