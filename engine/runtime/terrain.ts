export interface Terrain {
  /** Metres above Z = 0, or undefined where there is no ground. */
  heightAt(east: number, north: number): number | undefined;
}

export const flatGround: Terrain = { heightAt: () => 0 };
