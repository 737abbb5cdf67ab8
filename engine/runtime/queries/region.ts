export const cloudKinds = ['storm', 'rain', 'instance', 'field', 'deck'] as const;
export type CloudKind = (typeof cloudKinds)[number];

/** A cloud that a query found. */
export type CloudHit =
  /** A storm's cloud, funnel included, or its rain and dust. */
  | { kind: 'storm' | 'rain'; id: string }
  /** By its place in `clouds.instances`, or among the clouds of `clouds.field`. */
  | { kind: 'instance' | 'field'; index: number }
  /** The weather's deck, or the material that replaces it. */
  | { kind: 'deck' };

/** Some of a scene's cloud at one time. */
export interface Region {
  /**
   * Whether it may have cloud within `slack` metres of a point. It never misses any. With `hits` it adds all that it
   * finds to them, and otherwise it stops at the first.
   */
  touches(x: number, y: number, z: number, slack: number, hits?: CloudHit[]): boolean;
}

/** For a region that is one cloud. */
export function regionOf(hit: CloudHit, touches: (x: number, y: number, z: number, slack: number) => boolean): Region {
  return {
    touches(x, y, z, slack, hits) {
      const isThere = touches(x, y, z, slack);
      if (isThere) hits?.push({ ...hit });
      return isThere;
    },
  };
}
