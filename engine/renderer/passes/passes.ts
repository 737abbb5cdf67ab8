import type { Frame } from '../frame';
import type { Context } from '../gpu/context';
import { Materials } from '../materials';
import { AtmospherePass } from './atmosphere-pass';
import { BoundsPass } from './bounds-pass';
import { CompositePass, type Encoding } from './composite-pass';
import { DeckPass } from './deck-pass';
import { DeckShadowPass } from './deck-shadow-pass';
import { FieldPass } from './field-pass';
import { FlashPass } from './flash-pass';
import { FlowPass } from './flow-pass';
import { LandPass } from './land-pass';
import { LightVolumePass } from './light-volume-pass';
import { MarchPass } from './march-pass';
import { NoisePass } from './noise-pass';
import { ParticlePass } from './particle-pass';
import { ProfilePass } from './profile-pass';
import { ProxyPass } from './proxy-pass';
import { ReconstructPass } from './reconstruct-pass';
import { ShadePass } from './shade-pass';
import { ShapePass } from './shape-pass';
import { SkyVisibilityPass } from './sky-visibility-pass';
import { StillPass } from './still-pass';
import { TerrainPass } from './terrain-pass';

export interface Passes {
  materials: Materials;
  noise: NoisePass;
  land: LandPass;
  atmosphere: AtmospherePass;
  profile: ProfilePass;
  flow: FlowPass;
  shape: ShapePass;
  bounds: BoundsPass;
  proxy: ProxyPass;
  skyVisibility: SkyVisibilityPass;
  lightVolume: LightVolumePass;
  deckShadow: DeckShadowPass;
  terrain: TerrainPass;
  march: MarchPass;
  shade: ShadePass;
  deck: DeckPass;
  field: FieldPass;
  reconstruct: ReconstructPass;
  still: StillPass;
  flash: FlashPass;
  particles: ParticlePass;
  composite: Record<Encoding, CompositePass>;
}

/** Compiles what every frame needs, and what `first` does. All start before any is awaited, the slowest first. */
export async function createPasses(context: Context, first?: Frame): Promise<Passes> {
  const materials = new Materials(context);
  const built = {
    materials,
    shade: new ShadePass(context),
    composite: {
      display: new CompositePass(context, 'display'),
      linear: new CompositePass(context, 'linear'),
      half_float: new CompositePass(context, 'half_float'),
    },
    deck: new DeckPass(context, materials),
    deckShadow: new DeckShadowPass(context, materials),
    field: new FieldPass(context),
    march: new MarchPass(context),
    proxy: new ProxyPass(context),
    lightVolume: new LightVolumePass(context),
    terrain: new TerrainPass(context),
    still: new StillPass(context),
    reconstruct: new ReconstructPass(context),
    flash: new FlashPass(context),
    particles: new ParticlePass(context),
  };
  const compiled = await allOf({
    lazy: first && context.prepare(first, 'now'),
    noise: NoisePass.create(context),
    land: LandPass.create(context),
    atmosphere: AtmospherePass.create(context),
    shape: ShapePass.create(context),
    bounds: BoundsPass.create(context),
    skyVisibility: SkyVisibilityPass.create(context),
  });
  return {
    ...built,
    ...compiled,
    profile: new ProfilePass(context),
    flow: new FlowPass(context),
  };
}

async function allOf<Pending extends object>(
  pending: Pending,
): Promise<{ [Key in keyof Pending]: Awaited<Pending[Key]> }> {
  const entries = Object.entries(pending).map(async ([key, value]) => [key, await value]);
  return Object.fromEntries(await Promise.all(entries));
}
