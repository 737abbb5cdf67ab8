/**
 * While anything is awaited, Dawn polls through the global `setImmediate`, which keeps a core busy. A software adapter
 * needs that core, so this has Dawn poll once a millisecond. Its callback is known by being native.
 */
export function slowDawnPolling(): void {
  const immediately = globalThis.setImmediate;
  const paced = (callback: (...args: unknown[]) => void, ...args: unknown[]): unknown =>
    args.length === 0 && String(callback).includes('[native code]')
      ? setTimeout(callback, 1)
      : immediately(callback, ...args);
  Object.assign(globalThis, { setImmediate: Object.assign(paced, immediately) });
}
