/** A scene's cloud at one time, with no GPU. It may report cloud where none is drawn, and never the reverse. */
import type { Vec3 } from '../../../schemas/field';
import type { Scene } from '../../../schemas/scene';
import { alternatives } from '../../../schemas/wording';
import { earthRadius } from '../camera';
import { clearingOf, type Clearing } from '../clearing';
import { deckBand, hasDeck, sidesOf } from '../deck-band';
import { cloudFieldOf } from '../field/cloud-field';
import { length } from '../storm-section';
import type { StormState } from '../storm-state';
import { weatherAt, type WeatherState } from '../weather';
import { forecastOf } from '../weather-changes';
import { acrossFront, bandRegion, deckRegion } from './deck-region';
import { FieldRegion } from './field-region';
import { cloudKinds, type CloudHit, type CloudKind, type Region } from './region';
import { stormRegions } from './storm-region';

export interface QueryOptions {
  /** The kinds of cloud that count. All of them, if it is left out. */
  kinds?: readonly CloudKind[];
}

/** A cloud on a line of sight, and the metres along the line to where it may begin. */
export type Obstruction = CloudHit & { distance: number };

const longestSight = 1_000_000;
/** Metres: a line is halved until its pieces are clear or as short as this. */
const shortestPiece = 8;
/** Metres of slack past which a piece is halved without being asked about. */
const widestSlack = 4000;

export class CloudQueries {
  private readonly conditions: WeatherState;
  /** Each weather that may hold anywhere. Under a front there are several, and the renderer's is that at its camera. */
  private readonly weathers;
  private readonly frontCount: number;
  private readonly clearings: Clearing[];
  private readonly regions: Region[][] = [];

  constructor(
    readonly scene: Scene,
    readonly time: number,
    private readonly storms: StormState[],
  ) {
    this.conditions = weatherAt(scene, time, [0, 0]);
    const { first, changes } = forecastOf(scene.weather);
    this.frontCount = changes.filter(({ front }) => front).length;
    this.weathers = this.frontCount > 0 ? [first, ...changes.map(({ preset }) => preset)] : [this.conditions.weather];
    const radii = Math.min(...this.weathers.map(({ clouds }) => clouds.stormClearing));
    this.clearings = storms.map((storm) => clearingOf(storm, radii));
  }

  cloudsAt(point: Vec3, options?: QueryOptions): CloudHit[] {
    checkPoint(point);
    const hits: CloudHit[] = [];
    for (const region of this.regionsFor(options)) region.touches(point[0], point[1], point[2], 0, hits);
    return hits;
  }

  firstCloudBetween(from: Vec3, to: Vec3, options?: QueryOptions): Obstruction | undefined {
    [from, to].forEach(checkPoint);
    const [east, north, up] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
    const metres = length(east, north, up);
    if (metres > longestSight) throw new RangeError(`A line of sight is limited to ${longestSight} m.`);
    // Altitudes are over a curved Earth, so a straight line sags between its ends.
    const sag = (east * east + north * north) / (2 * earthRadius);
    const pace = length(east, north, Math.abs(up) + sag);

    const search = (regions: Region[], start: number, end: number): Obstruction | undefined => {
      const [middle, slack] = [(start + end) / 2, ((end - start) / 2) * pace];
      const [x, y] = [from[0] + east * middle, from[1] + north * middle];
      const z = from[2] + up * middle - sag * middle * (1 - middle);
      const near = slack > widestSlack ? regions : regions.filter((region) => region.touches(x, y, z, slack));
      if (!near[0]) return undefined;
      if (2 * slack > shortestPiece) return search(near, start, middle) ?? search(near, middle, end);
      const hits: CloudHit[] = [];
      near[0].touches(x, y, z, slack, hits);
      return { ...(hits[0] as CloudHit), distance: start * metres };
    };
    return search(this.regionsFor(options), 0, 1);
  }

  private regionsFor(options: QueryOptions | undefined): Region[] {
    const kinds = options?.kinds ?? cloudKinds;
    let key = 0;
    if (kinds !== cloudKinds) for (const kind of checkedKinds(kinds)) key |= 2 << cloudKinds.indexOf(kind);
    return (this.regions[kinds === cloudKinds ? 1 : key] ??= this.regionsOf(kinds));
  }

  private regionsOf(kinds: readonly CloudKind[]): Region[] {
    const { scene, conditions, clearings } = this;
    const ofStorms = (['storm', 'rain'] as const).filter((kind) => kinds.includes(kind));
    const regions = this.storms.flatMap((storm) => {
      if (ofStorms.length === 0 || storm.lifecycle.weight === 0 || storm.preset.density.amount === 0) return [];
      const own = stormRegions(storm, scene.layer);
      return ofStorms.map((kind) => own[kind]);
    });
    if (kinds.includes('instance') || kinds.includes('field')) {
      regions.push(new FieldRegion(cloudFieldOf(scene), conditions.drift, clearings, kinds));
    }
    return kinds.includes('deck') ? regions.concat(this.deckRegions()) : regions;
  }

  /** Only the GPU can run a user's material, and of several fronts it draws the nearest to its camera. */
  private deckRegions(): Region[] {
    const { scene, conditions, clearings, time } = this;
    if (scene.clouds.material || this.frontCount > 1) return this.wholeBand();
    if (!hasDeck(scene, conditions)) return [];
    const { front, drift } = conditions;
    const sides = sidesOf(conditions);
    const band = deckBand(scene, conditions);
    const sheet = scene.clouds.mode === 'flat' ? sides[0].clouds.altitude : undefined;
    const [ahead, behind] = sides.map(({ clouds }) => deckRegion({ clouds, band, sheet, drift, time, clearings })) as [
      Region,
      Region,
    ];
    return [front ? acrossFront(front, ahead, bandRegion(band), behind) : ahead];
  }

  private wholeBand(): Region[] {
    const { scene, conditions } = this;
    const states = this.weathers.map((weather) => ({ ...conditions, weather, front: undefined }));
    if (!states.some((state) => hasDeck(scene, state))) return [];
    // A blend can be as closed as one weather and as thick as another.
    const bands = states.map(({ weather, ...rest }) =>
      deckBand(scene, { ...rest, weather: { ...weather, clouds: { ...weather.clouds, coverage: 1 } } }),
    );
    return [bandRegion([Math.min(...bands.map(([low]) => low)), Math.max(...bands.map(([, high]) => high))])];
  }
}

function checkPoint(point: Vec3): void {
  if (point?.length === 3 && Number.isFinite(point[0]) && Number.isFinite(point[1]) && Number.isFinite(point[2])) {
    if (Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2]) <= 1e12) return;
  }
  throw new TypeError('A point must be three finite numbers: metres east, north and up.');
}

function checkedKinds(kinds: readonly CloudKind[]): readonly CloudKind[] {
  if (Array.isArray(kinds) && kinds.every((kind) => cloudKinds.includes(kind))) return kinds;
  throw new TypeError(`"kinds" must be a list, each of ${alternatives(cloudKinds)}.`);
}
