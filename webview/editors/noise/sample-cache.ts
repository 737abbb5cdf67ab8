/** Remembers samples of noise, and puts off the costly ones until a gesture pauses. */
import { signal } from '@preact/signals';
import { Recent } from '../../../schemas/recent';

export interface Sampling {
  key: string;
  run(): Float32Array;
}

const pauseMs = 120;
const known = new Recent<Float32Array>(2 ** 21, ({ length }) => length);
/** By the picture that waits for each. */
const owed = new Map<string, Sampling>();
const payments = signal(0);
let timer: ReturnType<typeof setTimeout> | undefined;

export function atOnce({ key, run }: Sampling): Float32Array {
  return known.get(key) ?? known.set(key, run());
}

/** Undefined if they are not known yet. Whoever has asked then runs again once they are. */
export function afterPause(picture: string, sampling: Sampling): Float32Array | undefined {
  const found = known.get(sampling.key);
  if (found) return found;
  void payments.value;
  owed.set(picture, sampling);
  clearTimeout(timer);
  timer = setTimeout(pay, pauseMs);
  return undefined;
}

/** One in each task, so that a new gesture need not wait for the rest. */
function pay(): void {
  const [next] = owed;
  if (!next) return void payments.value++;
  owed.delete(next[0]);
  atOnce(next[1]);
  timer = setTimeout(pay);
}
