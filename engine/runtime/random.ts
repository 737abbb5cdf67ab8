// Seeded draws with no state: each is a hash of a seed and a counter, so any one of them can be made first.

/** A new 32-bit seed from a seed and a whole number, by the finaliser of MurmurHash3. */
export function mixSeed(seed: number, value: number): number {
  let hash = (Math.imul(seed, 0x9e37_79b1) + Math.imul(value ^ 0x5bd1_e995, 0x27d4_eb2f)) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85eb_ca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2_ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

export function mixText(seed: number, text: string): number {
  let mixed = mixSeed(seed, text.length);
  for (let index = 0; index < text.length; index++) mixed = mixSeed(mixed, text.charCodeAt(index));
  return mixed;
}

/** Draw number `index` of a seed: uniform from 0 up to, but not including, 1. */
export function draw(seed: number, index: number): number {
  return mixSeed(seed, index) / 2 ** 32;
}
