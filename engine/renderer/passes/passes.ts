import type { Context } from '../gpu/context';
import { qualities } from '../quality';
import { AtmospherePass } from './atmosphere-pass';
import { BoundsPass } from './bounds-pass';
import { CompositePass, type Encoding } from './composite-pass';
import { FlashPass } from './flash-pass';
import { FlowPass } from './flow-pass';
import { LandPass } from './land-pass';
import { LightVolumePass } from './light-volume-pass';
import { MarchPass } from './march-pass';
import { NoisePass } from './noise-pass';
import { ProfilePass } from './profile-pass';
import { ReconstructPass } from './reconstruct-pass';
import { ShadePass } from './shade-pass';
import { ShapePass } from './shape-pass';
import { SkyVisibilityPass } from './sky-visibility-pass';

export interface Passes {
  noise: NoisePass;
  land: LandPass;
  atmosphere: AtmospherePass;
  profile: ProfilePass;
  flow: FlowPass;
  shape: ShapePass;
  bounds: BoundsPass;
  skyVisibility: SkyVisibilityPass;
  lightVolume: LightVolumePass;
  march: MarchPass;
  shade: ShadePass;
  reconstruct: Record<'cloud' | 'response', ReconstructPass>;
  flash: FlashPass;
  composite: Record<Encoding, CompositePass>;
}

/** Compiles the live path. Every compile starts before any is awaited, the slowest first. */
export async function createPasses(context: Context): Promise<Passes> {
  const march = new MarchPass(context);
  const shade = new ShadePass(context);
  const composite = { display: new CompositePass(context, 'display'), linear: new CompositePass(context, 'linear') };
  const [, , , noise, land, atmosphere, shape, bounds, skyVisibility, lightVolume, flash, rebuild] = await Promise.all([
    march.builds.prepare(qualities.high),
    shade.builds.prepare(qualities.high),
    composite.display.builds.prepare(qualities.high),
    NoisePass.create(context),
    LandPass.create(context),
    AtmospherePass.create(context),
    ShapePass.create(context),
    BoundsPass.create(context),
    SkyVisibilityPass.create(context),
    LightVolumePass.create(context),
    FlashPass.create(context),
    context.kernel('reconstruct', 'reconstruct'),
  ]);
  const reconstruct = {
    cloud: new ReconstructPass(context, rebuild, 'cloud layer'),
    response: new ReconstructPass(context, rebuild, 'lightning response'),
  };
  const bakes = {
    noise,
    land,
    atmosphere,
    profile: new ProfilePass(context),
    flow: new FlowPass(context),
    shape,
    bounds,
  };
  return { ...bakes, skyVisibility, lightVolume, march, shade, reconstruct, flash, composite };
}
