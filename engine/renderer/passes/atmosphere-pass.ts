import type { Frame } from '../frame';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';

const entryPoints = ['transmittance', 'bounce', 'surround', 'sky', 'aerial'] as const;

/** Keeps the atmosphere's lookup tables current. */
export class AtmospherePass {
  static async create(context: Context): Promise<AtmospherePass> {
    return new AtmospherePass(context, await context.kernels('atmosphere', [...entryPoints]));
  }

  private readonly tables;
  private baked?: { air: string; light: string; altitude: number };

  private constructor(
    private readonly context: Context,
    private readonly kernels: Record<(typeof entryPoints)[number], Kernel>,
  ) {
    const { memory } = context;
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
    const { conditions, lights, hasDeck } = surroundings;
    const { weather, front, rain, snow, snowCover } = conditions;
    const air = JSON.stringify(weather.atmosphere);
    const light = JSON.stringify([
      lights.sun,
      lights.moon,
      weather,
      front?.ahead,
      front?.behind,
      hasDeck,
      rain,
      snow,
      snowCover,
    ]);
    const altitude = request.camera.position[2];
    if (baked?.light === light && baked.altitude === altitude) return;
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

    if (baked?.air !== air) {
      fill(kernels.transmittance, tables.transmittance_table);
      fill(kernels.bounce, tables.bounce_table);
    }
    if (baked?.light !== light) recorder.dispatch('atmosphere', kernels.surround, [1, 1], outputs);
    fill(kernels.sky, tables.sky_table);
    fill(kernels.aerial, tables.aerial_table);
    this.baked = { air, light, altitude };
    this.context.work.skyBakes++;
  }
}
