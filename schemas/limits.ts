/** Sizes past which an asset is refused. The lengths of other lists are part of their definitions. */
export const limits = {
  fileBytes: 16 * 2 ** 20,
  nesting: 64,
  /** Bounds the memory that parsing takes. The largest valid asset has under a third as many. */
  valuesPerFile: 100_000,
  referenceLength: 4096,
  extendsDepth: 16,
  curveKeys: 1024,
  /** Checking a file stops at this many errors. */
  errorsPerFile: 100,
} as const;

export const formatVersion = 1;
