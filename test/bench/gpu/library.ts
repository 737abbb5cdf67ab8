/** A game's frame through the library's public entry points. */
import { mat4 } from 'wgpu-matrix';
import { liveRequest } from '../../../engine/bench/live-run';
import { percentile } from '../../../engine/bench/statistics';
import { WindFarm, hubs } from '../../../examples/web-game/wind-farm';
import { Exporter, Runtime, StormRenderer, World } from '../../../library/index';
import { alone, mebibytes, ms } from '../rows.mjs';
import { requestOf, scaled, sizeOf, type Group } from './run';

export const library: Group = async function* (run) {
  const { device, isSoftware, seeds, views } = run;
  const [seed = 1] = seeds;
  yield `The library, with storm ${seed} behind the example's turbines: HDR, 4× multisampled, reversed Z, 12 probes`;
  let began = performance.now();
  const storm = await StormRenderer.create(device);
  await storm.prepare(new Runtime((await requestOf(run, seed, 'far')).scene));
  yield alone('load, create and prepare', ms(performance.now() - began));
  const farm = new WindFarm(device, storm.lights);

  for (const rows of [360, 1080]) {
    const [frames, scripts] = [[], []] as [number[], number[]];
    for (const name of views) {
      const start = await requestOf(run, seed, name, {}, rows);
      const runtime = new Runtime(start.scene);
      const { width, height } = start;
      const [warmUp, count] = isSoftware ? [2, 4] : [30, 120];
      for (let step = -warmUp; step < count; step++) {
        if (step === 0) began = await device.queue.onSubmittedWorkDone().then(() => performance.now());
        const { position, target, fovDegrees } = liveRequest(start, step + warmUp).camera;
        const world = new World({ up: 'y', origin: [position[0], position[1], 0] });
        const view = mat4.lookAt(world.toGame(position), world.toGame(target), world.up);
        const projection = mat4.perspectiveReverseZ((fovDegrees * Math.PI) / 180, width / height, 1);
        const { color, depth } = farm.draw(width, height, mat4.multiply(projection, view), runtime.time);
        const before = performance.now();
        runtime.advance(1 / 60);
        storm.draw({ runtime, world, view, projection, target: color, depth, probes: hubs });
        scripts.push(performance.now() - before);
      }
      await device.queue.onSubmittedWorkDone();
      frames.push((performance.now() - began) / count);
    }
    yield alone(`${sizeOf(run, rows).text}: the whole frame, median of the views`, ms(percentile(frames, 0.5)));
    yield alone("  script in advance and draw, with Dawn's own work", ms(percentile(scripts, 0.5)));
    yield alone('  GPU memory', mebibytes(storm.gpuBytes));
  }
  storm.destroy();

  const { scene } = await requestOf(run, seed, 'far');
  const exporter = await Exporter.create(device);
  const requests = [
    ...[360, 1080].map(
      (rows) => ({ format: 'picture', name: 'a.png', options: { size: sizeOf(run, rows).text } }) as const,
    ),
    ...[64, 512].map(
      (side) => ({ format: 'vdb', name: 'a.vdb', options: { resolution: Math.max(scaled(run, side), 16) } }) as const,
    ),
  ];
  for (const request of requests) {
    began = performance.now();
    await exporter.export(scene, request);
    yield alone(`export of ${request.name} at ${Object.values(request.options)}`, ms(performance.now() - began));
  }
  await exporter.destroy();
};
