/** The little of Node that the extension uses. Its full types would let in globals that a browser does not have. */
declare module 'node:worker_threads' {
  interface Port {
    postMessage(message: unknown): void;
    on(event: 'message', listener: (message: unknown) => void): void;
    on(event: 'error', listener: (error: Error) => void): void;
  }
  export const parentPort: Port;
  export const Worker: new (file: string) => Port & { terminate(): void };
}

declare module 'node:fs/promises' {
  interface FileHandle {
    write(bytes: Uint8Array, offset: number, length: number, position: number): Promise<{ bytesWritten: number }>;
    sync(): Promise<void>;
    close(): Promise<void>;
  }
  export function open(file: string, flags: string): Promise<FileHandle>;
  export function rename(from: string, to: string): Promise<void>;
}

declare module 'node:fs' {
  export function rmSync(file: string, options: { force: boolean }): void;
}

declare module 'node:process' {
  const process: { once(event: 'exit', listener: () => void): void };
  export default process;
}
