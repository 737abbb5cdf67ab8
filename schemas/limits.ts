/** Sizes past which an asset is refused. The lengths of other lists are part of their definitions. */
export const limits = {
  fileBytes: 16 * 2 ** 20,
  nesting: 64,
  extendsDepth: 16,
  curveKeys: 1024,
  /** Checking a file stops at this many errors. */
  errorsPerFile: 100,
} as const;

export const formatVersion = 1;
