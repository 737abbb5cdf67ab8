import type { QualityName } from '../../schemas/preview-options';

/** The longest ray sets the time of a pass on a large GPU. */
export interface Budget {
  /** Metres: the step at a cloud's surface. */
  fineStep: number;
  /** The most density samples on a ray. Steps through clear air count for a sixth of one. */
  maxSteps: number;
  /** The most steps through rain, and through the proxy once the density samples are spent. */
  roughSteps: number;
  /** Points at which a ray through a storm is lit. In rain it is always two. */
  litPoints: 1 | 2;
  /** The most steps toward the sun from a lit point of a storm. 0 leaves all but its near shadow to the light volume. */
  sunSteps: number;
  /** Samples of the clouds' shadow on the haze, on a usual ray. */
  hazeSteps: number;
  /** The most samples of the deck on a ray. */
  deckSteps: number;
  /** About the most samples of the field's clouds on a ray. */
  fieldSteps: number;
}

export interface Quality extends Budget {
  /** What takes the place of that budget in a frame that moves, and so is soon forgotten. */
  moving: Partial<Budget>;
  /** The same in a still, whose time goes on the number of rays and not on the longest. */
  still?: Partial<Budget>;
  /** One pixel in each square of this side is marched per frame. The march costs 1 / stride². */
  stride: 1 | 3 | 4;
  /** Samples that each pixel takes before a still view is done. */
  samples: number;
  /** A still stops sampling the pixels whose noise is under this share of their brightness. */
  tolerance?: number;
  /** Weight of a new sample while things move. Undefined keeps no history through motion. */
  freshWeight?: number;
  /** Metres: the growth of `fineStep` per metre from the camera, and the longest step near cloud. */
  stepGrowth: number;
  coarseStep: number;
  /** Steps toward the sun from a lit point, at least 1. Each is a density sample. */
  shadowSteps: number;
  deckShadow: DeckShadowQuality;
  proxy: ProxyQuality;
  /** Undefined marches to the sun from every lit point. */
  lightVolume?: LightVolumeQuality;
  /** A larger frame is split into several submits, so that no one of them trips a driver's watchdog. */
  pixelsPerSubmit: number;
}

export interface ProxyQuality {
  /** Cells downwind, across the wind and up, each a multiple of 16. */
  size: [number, number, number];
  /** Metres from its surface within which the density is sampled. They must cover what its cells and its age miss. */
  slack: number;
  /** The fastest ring turns this far between two refreshes of a cell. */
  staleDegrees: number;
}

export interface LightVolumeQuality {
  /** Columns across the sunlight (a multiple of 64) and cells along it (a multiple of 8, up to 128). */
  side: number;
  depth: number;
  /** The fastest ring turns this far between two refreshes of a cell. Upkeep per frame falls as it rises. */
  staleDegrees: number;
}

export interface DeckShadowQuality {
  /** Texels along the side of each cascade, a multiple of 8, and the metres that the three cover. */
  side: number;
  ranges: [number, number, number];
}

export const qualities: Record<QualityName, Quality> = {
  low: {
    stride: 4,
    samples: 4,
    freshWeight: 0.6,
    fineStep: 60,
    stepGrowth: 0.0015,
    coarseStep: 650,
    maxSteps: 48,
    roughSteps: 16,
    sunSteps: 0,
    litPoints: 2,
    moving: { maxSteps: 12, roughSteps: 10, litPoints: 1, hazeSteps: 2, deckSteps: 20, fieldSteps: 40 },
    shadowSteps: 1,
    hazeSteps: 3,
    deckSteps: 32,
    fieldSteps: 64,
    deckShadow: { side: 64, ranges: [12_000, 50_000, 220_000] },
    proxy: { size: [64, 48, 48], slack: 200, staleDegrees: 6 },
    lightVolume: { side: 64, depth: 48, staleDegrees: 12 },
    pixelsPerSubmit: 8_400_000,
  },
  medium: {
    stride: 4,
    samples: 8,
    freshWeight: 0.45,
    fineStep: 44,
    stepGrowth: 0.001,
    coarseStep: 520,
    maxSteps: 64,
    roughSteps: 24,
    sunSteps: 0,
    litPoints: 2,
    moving: { maxSteps: 14, roughSteps: 12, litPoints: 1, hazeSteps: 2, deckSteps: 28, fieldSteps: 44 },
    shadowSteps: 2,
    hazeSteps: 4,
    deckSteps: 48,
    fieldSteps: 96,
    deckShadow: { side: 128, ranges: [14_000, 60_000, 260_000] },
    proxy: { size: [112, 80, 80], slack: 170, staleDegrees: 3 },
    lightVolume: { side: 128, depth: 80, staleDegrees: 6 },
    pixelsPerSubmit: 8_400_000,
  },
  high: {
    stride: 3,
    samples: 32,
    tolerance: 0.008,
    still: { fineStep: 34, maxSteps: 128, litPoints: 1, deckSteps: 112 },
    freshWeight: 0.35,
    fineStep: 20,
    stepGrowth: 0.0005,
    coarseStep: 420,
    maxSteps: 192,
    roughSteps: 32,
    sunSteps: 48,
    litPoints: 2,
    moving: {
      fineStep: 46,
      maxSteps: 18,
      roughSteps: 16,
      sunSteps: 0,
      litPoints: 1,
      hazeSteps: 3,
      deckSteps: 40,
      fieldSteps: 48,
    },
    shadowSteps: 3,
    hazeSteps: 6,
    deckSteps: 288,
    fieldSteps: 192,
    deckShadow: { side: 256, ranges: [16_000, 72_000, 320_000] },
    proxy: { size: [176, 128, 112], slack: 140, staleDegrees: 2 },
    lightVolume: { side: 256, depth: 128, staleDegrees: 5 },
    pixelsPerSubmit: 8_400_000,
  },
  reference: {
    stride: 1,
    samples: 32,
    fineStep: 8,
    stepGrowth: 0.0001,
    coarseStep: 60,
    maxSteps: 2048,
    roughSteps: 512,
    sunSteps: 2048,
    moving: {},
    litPoints: 2,
    shadowSteps: 1,
    hazeSteps: 6,
    deckSteps: 1024,
    fieldSteps: 1024,
    deckShadow: { side: 384, ranges: [16_000, 72_000, 320_000] },
    // Trusted only by a ray that has run out of steps.
    proxy: { size: [64, 48, 48], slack: 1e6, staleDegrees: 0.1 },
    pixelsPerSubmit: 32_000,
  },
};

/** A still marches every pixel, and never hurries. */
export function budgetOf(quality: Quality, isAtRest: boolean): Budget {
  return isAtRest || quality.stride === 1 ? quality : { ...quality, ...quality.moving };
}
