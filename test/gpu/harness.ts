/** The one device and renderer that all GPU tests share. */
import { withGpu, type GpuSession } from '../../cli/gpu';
import { qualities } from '../../engine/renderer/quality';

export interface Session extends GpuSession {
  /** The table that the shared renderer reads. */
  qualities: typeof qualities;
}

let shared: Promise<Session> | undefined;

/** Opened on first use, and held until the process ends. */
export function session(): Promise<Session> {
  return (shared ??= new Promise((resolve, reject) => {
    withGpu((opened) => new Promise(() => resolve({ ...opened, qualities }))).catch(reject);
  }));
}

/** A test that also fails if there is no adapter, if WebGPU reports an error or if the device is lost. */
export function gpuTest(title: string, body: (gpu: Session) => Promise<void>): void {
  it(title, async () => {
    const gpu = await session();
    await gpu.checked(() => body(gpu));
  });
}

/** Runs `work` with some members of an object replaced. */
export async function patched<Target extends object, Result>(
  target: Target,
  changes: Partial<Target>,
  work: () => Promise<Result>,
): Promise<Result> {
  const originals = Object.fromEntries(Object.keys(changes).map((key) => [key, target[key as keyof Target]]));
  Object.assign(target, changes);
  try {
    return await work();
  } finally {
    Object.assign(target, originals);
  }
}

/** Runs `work`, and shows `listener` the arguments of each call to a method of the object's class before it is made. */
export function watching<Target extends object, Result>(
  instance: Target,
  method: keyof Target & string,
  listener: (...args: never[]) => void,
  work: () => Promise<Result>,
): Promise<Result> {
  const prototype = Object.getPrototypeOf(instance) as Record<string, (...args: never[]) => unknown>;
  const original = prototype[method];
  function watched(this: Target, ...args: never[]): unknown {
    listener(...args);
    return original?.apply(this, args);
  }
  return patched(prototype, { [method]: watched }, work);
}

/** `work` on each item in turn: the renderer draws one picture at a time. */
export async function inTurn<const Items extends readonly unknown[], Result>(
  items: Items,
  work: (item: Items[number]) => Promise<Result>,
): Promise<{ -readonly [Index in keyof Items]: Result }> {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results as { -readonly [Index in keyof Items]: Result };
}
