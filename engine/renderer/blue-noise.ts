export const blueNoiseSide = 64;

const count = blueNoiseSide * blueNoiseSide;
const spread = 1.6;
const reach = 5;

/** RGBA bytes of a tiling blue noise. The channels are one pattern, shifted apart. */
export function blueNoiseTexels(): Uint8Array<ArrayBuffer> {
  const ranks = rankByVoids();
  return new Uint8Array(4 * count).map((_, index) => {
    const [texel, channel] = [index >> 2, index & 3];
    return ((ranks[wrap(texel + 19 * channel, (texel >> 6) + 41 * channel)] ?? 0) * 256) / count;
  });
}

function wrap(x: number, y: number): number {
  return (y & (blueNoiseSide - 1)) * blueNoiseSide + (x & (blueNoiseSide - 1));
}

/** Numbers the texels by always taking the emptiest place: the void-filling phase of Ulichney 1993. */
function rankByVoids(): Uint16Array {
  // A faint, irregular start breaks the ties that would otherwise grow into a lattice.
  const crowding = new Float32Array(count).map((_, texel) => 1e-3 * Math.sin(texel * texel));
  const ranks = new Uint16Array(count);
  for (let rank = 0; rank < count; rank++) {
    let emptiest = 0;
    let least = Infinity;
    for (let texel = 0; texel < count; texel++) {
      const value = crowding[texel] ?? Infinity;
      if (value >= least) continue;
      least = value;
      emptiest = texel;
    }
    ranks[emptiest] = rank;
    crowding[emptiest] = Infinity;
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) {
        const texel = wrap(emptiest + x, (emptiest >> 6) + y);
        crowding[texel] = (crowding[texel] ?? 0) + Math.exp(-(x * x + y * y) / (2 * spread * spread));
      }
    }
  }
  return ranks;
}
