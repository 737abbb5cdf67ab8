import { bundleTests } from '../../launch/bundle.mjs';
import { alone, ms } from '../rows.mjs';

export async function measure() {
  const [bundle] = await bundleTests(['test/bench/drafts.ts']);
  const { measureDrafts } = (await import(bundle)).default;
  const rows = [];
  // Once to warm up. Strokes are kept in blocks of 256, and each count leaves the last block equally full.
  for (const count of [16, 16, 10_000, 49_936]) {
    const { moveMs, bytes } = await measureDrafts(count);
    rows.push(alone(`${count} strokes in the file (${bytes} bytes sent)`, ms(moveMs)));
  }
  return ["A brush move, from its intent to a preview's new scene, without drawing: median", ...rows.slice(1)];
}
