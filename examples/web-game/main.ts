// A game with its own device, camera and depth buffer, and a storm in its sky. Run it with `npm run example`.
import { loadScene } from 'stormwright/assets';
import { StormRenderer } from 'stormwright/renderer';
import { Runtime, World } from 'stormwright/runtime';
import { mat4 } from 'wgpu-matrix';
import { WindFarm, hubs } from './wind-farm.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('p') as HTMLElement;

async function start(): Promise<void> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error('This browser has no WebGPU adapter.');
  const device = await adapter.requestDevice();
  const screen = canvas.getContext('webgpu') as GPUCanvasContext;
  screen.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });

  // The game has Y up, and its origin 21 km south of the storm.
  const world = new World({ up: 'y', origin: [0, -21_000, 0] });
  const runtimeWith = async (set = {}) => new Runtime(await loadScene('wind-farm.storm-scene.json', { set }));
  const [storm, day, dusk] = await Promise.all([
    StormRenderer.create(device),
    runtimeWith(),
    runtimeWith({ 'clock.hour': 18.7 }),
  ]);
  await storm.prepare(day);
  const farm = new WindFarm(device, storm.lights);

  const quality = adapter.info.isFallbackAdapter ? 'low' : 'high';
  let runtime = day;
  let yaw = 0.06;
  onPress('lightning', () => runtime.storm().playLightning());
  onPress('dissolve', (isOn) => [day, dusk].forEach((each) => each.give({ action: isOn ? 'dissolve' : 'create' })));
  onPress('dusk', (isOn) => (runtime = isOn ? dusk : day));
  canvas.onpointermove = ({ buttons, movementX }) => buttons && (yaw -= movementX / canvas.clientHeight);
  status.hidden = true;
  (document.querySelector('nav') as HTMLElement).hidden = false;

  for (let before = performance.now(); ; await device.queue.onSubmittedWorkDone()) {
    const now = await new Promise(requestAnimationFrame);
    for (const each of [day, dusk]) each.advance(Math.max(now - before, 0) / 1000);
    before = now;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.ceil(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const eye = [40 * Math.sin(runtime.time / 20), 22, 0];
    const view = mat4.lookAt(eye, [eye[0] + Math.sin(yaw), eye[1], -Math.cos(yaw)], [0, 1, 0]);
    // A level camera with its picture shifted up keeps the towers upright.
    const halfWidth = (0.54 * width) / height;
    const projection = mat4.frustumReverseZ(-halfWidth, halfWidth, -0.14, 0.94, 1);

    // First the game's opaque things, then the storm, then whatever else the game does to its frame.
    const { color, depth, resolve } = farm.draw(width, height, mat4.multiply(projection, view), runtime.time);
    storm.draw({ runtime, world, view, projection, target: color, depth, quality, probes: hubs });
    storm.toneMap(resolve(), screen.getCurrentTexture());
  }
}

function onPress(id: string, act: (isOn: boolean) => unknown): void {
  const button = document.getElementById(id) as HTMLElement;
  button.onclick = () => {
    if (button.ariaPressed) button.ariaPressed = String(button.ariaPressed === 'false');
    act(button.ariaPressed === 'true');
  };
}

start().catch((error: Error) => Object.assign(status, { hidden: false, textContent: error.message }));
