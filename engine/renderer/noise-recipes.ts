/** In the order of the constants in the noise shader. */
export const noiseTypes = ['perlin', 'worley', 'perlinWorley', 'curl'] as const;

export interface NoiseChannel {
  type: (typeof noiseTypes)[number];
  /** Cells across the tile in the first octave. */
  frequency: number;
  octaves: number;
  invert: boolean;
  /** The values that become 0 and 1. */
  range: [number, number];
}

/** A noise volume that tiles. */
export interface NoiseRecipe {
  resolution: number;
  seed: number;
  channels: NoiseChannel[];
}

// The ranges put each channel's mean near 0.5, which the density shader takes as neutral.
const billows = (frequency: number): NoiseChannel => ({
  type: 'perlinWorley',
  frequency,
  octaves: 1,
  invert: false,
  range: [0.3, 1.1],
});
const bumps = (frequency: number): NoiseChannel => ({
  type: 'worley',
  frequency,
  octaves: 1,
  invert: true,
  range: [-0.05, 0.65],
});
const placement: NoiseChannel = { type: 'perlin', frequency: 3, octaves: 3, invert: false, range: [0.2, 0.8] };
const curl: NoiseChannel = { type: 'curl', frequency: 4, octaves: 2, invert: false, range: [0, 1] };

/** By the names under which the shaders bind them. */
export const noiseRecipes = {
  carrier_noise: { resolution: 96, seed: 1, channels: [billows(4), billows(9), billows(19), placement] },
  erosion_noise: { resolution: 64, seed: 2, channels: [bumps(4), bumps(8), bumps(15), placement] },
  curl_noise: { resolution: 32, seed: 3, channels: [curl, curl, curl] },
} satisfies Record<string, NoiseRecipe>;
