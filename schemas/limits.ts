/** Sizes past which an asset is refused. The lengths of other lists are part of their definitions. */
export const limits = {
  fileBytes: 16 * 2 ** 20,
  nesting: 64,
  /** Bounds the memory that parsing takes. Strokes and clouds are packed as they are read, and do not count. */
  valuesPerFile: 100_000,
  referenceLength: 4096,
  extendsDepth: 16,
  curveKeys: 1024,
  strokes: 50_000,
  strokePoints: 1024,
  /** Reported for one list of strokes or clouds. */
  listWarnings: 100,
  /** Placed and scattered together. */
  clouds: 100_000,
  /** Bounds the time that replay takes: the texels that the brush passes over, summed over the strokes of an asset. */
  paintedTexels: 2e9,
  imageSide: 8192,
  /** Room for the largest image with no compression. */
  imageBytes: 520 * 2 ** 20,
  /** Voxels along an exported volume. */
  volumeSide: 1024,
  materialBytes: 128 * 2 ** 10,
  /** Bounds the time that compiling takes: names, numbers and operators, with each call expanded in place. */
  materialTerms: 30_000,
  materialVariableNumbers: 1024,
  /** Metres. */
  materialAltitude: 30_000,
  /** Checking a file stops at this many errors. */
  errorsPerFile: 100,
} as const;

export const formatVersion = 1;
