/** The JSON that goes with a volume: what its values mean, where it stands and how it is lit. */
import type { Vec3 } from '../../../schemas/field';
import { cameraAt } from '../../../schemas/scene/camera-path';
import { frameStorms, type Camera } from '../../runtime/camera';
import { lightsOf, type Orb } from '../../runtime/lights';
import { skyAt } from '../../runtime/sky';
import { timelineOf } from '../../runtime/timeline';
import { subtract } from '../../runtime/vector';
import { weatherAt } from '../../runtime/weather';
import { jsonFile, type ExportFile, type ExportJob } from '../format';
import { alongAxes, placeOf, type Volume } from './volume';
import type { VolumeOptions } from './volume-options';

/** The whole name is kept: without its extension, that of `a.storm.vdb` would be a preset's. */
export function sidecar(job: ExportJob<VolumeOptions>, volume: Volume, extra: object = {}): ExportFile {
  return jsonFile(`${job.name}.json`, () => ({ ...describe(job, volume), ...extra }));
}

function describe({ name, options, viewpoint }: ExportJob<VolumeOptions>, volume: Volume): object {
  const { scene, time, axes, origin, range } = volume;
  const place = (world: Vec3): Vec3 => alongAxes(axes, subtract(world, origin));
  const states = timelineOf(scene).stateAt(time);
  const { weather } = weatherAt(scene, time, states[0]?.position ?? [0, 0]);
  const { sun, moon, exposure } = lightsOf(skyAt(scene, time), weather, scene.exposure);
  const light = ({ direction, illuminance }: Orb): object => ({ direction: alongAxes(axes, direction), illuminance });
  const view = (name: string, { position, target, fovDegrees }: Camera): object => ({
    name,
    position: place(position),
    target: place(target),
    fovDegrees,
  });
  const cameras = [
    ...(viewpoint ? [view('preview', viewpoint)] : []),
    ...scene.cameras.map((camera) => view(camera.name, cameraAt(camera, time))),
  ];
  return {
    version: 1,
    file: name,
    time,
    unit: 'm',
    up: options.up,
    origin: alongAxes(axes, origin),
    bounds: { min: placeOf(volume, range.low), max: placeOf(volume, range.high) },
    size: subtract(range.high, range.low),
    voxelSize: volume.voxelSize,
    extinctionPerMetre: volume.extinction,
    whiteLuminance: 1 / exposure.automatic,
    sun: light(sun),
    moon: light(moon),
    storms: states.map(({ id, position, preset }) => ({
      id,
      position: place([...position, 0]),
      albedo: preset.lighting.baseColor,
    })),
    cameras: cameras.length > 0 ? cameras : [view('default', frameStorms(scene, time, 16 / 9))],
  };
}
