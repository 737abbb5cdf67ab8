import { radians } from '../../runtime/math';
import type { Frame } from '../frame';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Latest } from '../../runtime/latest';

const entryPoints = ['transmittance', 'bounce', 'surround', 'sky', 'aerial'] as const;
/** While the sky turns, the tables may lag by this much. Once it stops they are exact. */
const staleTurn = radians(0.01);

/** Of the weather's air, and of all of it. */
type Keys = Record<'air' | 'all', string>;

/** Keeps the atmosphere's lookup tables current. */
export class AtmospherePass {
  static async create(context: Context): Promise<AtmospherePass> {
    return new AtmospherePass(context, await context.kernels('atmosphere', [...entryPoints]));
  }

  private readonly tables;
  private readonly keys = new Latest<Keys>();
  private baked?: { keys: Keys; orbs: number[]; altitude: number };
  /** Radians that the sky has turned since then. */
  private turned = 0;

  private constructor(
    private readonly context: Context,
    private readonly kernels: Record<(typeof entryPoints)[number], Kernel>,
  ) {
    const { memory } = context;
    // The sizes in the air_tables shader match these.
    this.tables = {
      transmittance_table: memory.image('transmittance', 'rgba16float', [128, 64]),
      bounce_table: memory.image('multiple scattering', 'rgba16float', [64, 16]),
      sky_table: memory.image('sky', 'rgba16float', [96, 48]),
      aerial_table: memory.image('aerial perspective', 'rgba16float', [48, 48, 2 * 48], { kind: '3d' }),
      sky_light: context.structBuffer('SkyLight', GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE).buffer,
    };
    Object.assign(context.shared, this.tables);
  }

  encode(recorder: Recorder, { request, surroundings }: Frame): void {
    const { kernels, tables, baked } = this;
    const { conditions, lights, hasDeck, skyTurned } = surroundings;
    const { weather, front, rain, snow, snowCover } = conditions;
    const altitudes = request.scene.clouds.material?.altitudes;
    const inputs = [weather, front?.ahead, front?.behind, hasDeck, altitudes, rain, snow, snowCover];
    const keys = this.keys.of(inputs, () => ({ air: JSON.stringify(weather.atmosphere), all: JSON.stringify(inputs) }));
    const orbs = [lights.sun, lights.moon].flatMap(({ direction, illuminance }) => [...direction, ...illuminance]);
    const altitude = request.camera.position[2];
    this.turned += skyTurned;
    const isSkyNear =
      (skyTurned > 0 && this.turned < staleTurn) || orbs.every((value, at) => value === baked?.orbs[at]);
    const isLightKept = baked?.keys.all === keys.all && isSkyNear;
    if (isLightKept && baked.altitude === altitude) return;
    const outputs = {
      bounce_table: tables.bounce_table,
      sky_light_out: tables.sky_light,
      aerial_out: tables.aerial_table,
    };
    const fill = (kernel: Kernel, table: Image): void =>
      recorder.dispatch('atmosphere', kernel, [table.texture.width, table.texture.height], {
        ...outputs,
        table_out: table,
      });

    if (baked?.keys.air !== keys.air) {
      fill(kernels.transmittance, tables.transmittance_table);
      fill(kernels.bounce, tables.bounce_table);
    }
    if (!isLightKept || this.turned > 0) recorder.dispatch('atmosphere', kernels.surround, [1, 1], outputs);
    fill(kernels.sky, tables.sky_table);
    fill(kernels.aerial, tables.aerial_table);
    this.baked = { keys, orbs, altitude };
    this.turned = 0;
    this.context.work.skyBakes++;
  }
}
