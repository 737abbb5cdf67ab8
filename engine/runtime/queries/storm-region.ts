/** Where one storm can have cloud, and where rain or dust. */
import { clamp, ease } from '../../../schemas/math';
import type { Scene } from '../../../schemas/scene';
import { funnelAt } from '../life';
import { downwindOf, uprightBox } from '../storm-extent';
import { length } from '../storm-section';
import type { StormState } from '../storm-state';
import { fromRainCore } from '../rain';
import { stormParts, type Funnel, type Rain } from '../structure';
import { regionOf, type Region } from './region';
import { StormEnvelope } from './storm-envelope';

/** `LEAST_SUPPORT` in the density shader, less what the GPU's rounding can add. No noise makes cloud of less. */
const leastSupport = 0.1 - 0.01;
/** Past this many metres of slack, looking into the envelope costs more than it rules out. */
const widestLook = 300;

type Test = (x: number, y: number, z: number, slack: number) => boolean;

export function stormRegions(state: StormState, layer: Scene['layer']): Record<'storm' | 'rain', Region> {
  const { id, preset, position } = state;
  const parts = stormParts(preset, layer);
  const { low, high } = uprightBox(preset, layer, parts);
  const [cos, sin] = downwindOf(preset);
  const envelope = new StormEnvelope(state, layer, parts.puffs);
  const rain = envelope.grown('rain') > 0 ? parts.rain : undefined;
  const funnelGrown = envelope.grown('funnel');
  const funnel = parts.funnel && funnelGrown > 0 ? funnelAt(parts.funnel, funnelGrown) : undefined;
  // The eased lean is steepest halfway up, at 1.5 times its mean.
  const halfShear = (0.75 * parts.lean) / layer.height;
  const stretch = Math.hypot(1, halfShear) + halfShear;

  const inUpright =
    (test: Test): Test =>
    (east, north, z, reach) => {
      const slack = reach * stretch + 1;
      if (z + slack < low[2] || z - slack > high[2]) return false;
      const dx = east - position[0];
      const dy = north - position[1];
      const x = dx * cos + dy * sin - parts.lean * ease((z - layer.bottom) / layer.height);
      const y = dy * cos - dx * sin;
      if (x + slack < low[0] || x - slack > high[0] || y + slack < low[1] || y - slack > high[1]) return false;
      return test(x, y, z, slack);
    };
  const inCloud: Test = (x, y, z, slack) =>
    slack > widestLook ||
    envelope.support(x, y, z, slack, leastSupport) > leastSupport ||
    (funnel !== undefined && inFunnel(funnel, x, y, z, slack));
  const inMist: Test = (x, y, z, slack) =>
    (rain !== undefined && inRain(rain, x, y, z, slack)) || (funnel !== undefined && inDust(funnel, x, y, z, slack));
  return {
    storm: regionOf({ kind: 'storm', id }, inUpright(inCloud)),
    rain: regionOf({ kind: 'rain', id }, inUpright(inMist)),
  };
}

/** The shaders' noise moves the edge by a fifth. */
function inRain(rain: Rain, x: number, y: number, z: number, slack: number): boolean {
  return z - slack < rain.top && fromRainCore(rain, x, y, z) < 1.2 * rain.radius + 1.8 * slack;
}

/** The least distance from the funnel's bent axis. This and the next two follow lib/funnel in the shaders. */
function fromFunnelAxis({ center, top, trail }: Funnel, x: number, y: number, z: number, slack: number): number {
  const down = clamp(1 - z / top, 0, 1);
  const distance = length(x - center[0] + trail * ease(down), y - center[1] + trail * 0.25 * Math.sin(5 * down));
  return distance - slack * (1 + (2 * Math.abs(trail)) / top);
}

function inFunnel(funnel: Funnel, x: number, y: number, z: number, slack: number): boolean {
  const { radius, top, tip } = funnel;
  const swell = 0.32 * radius;
  if (z + slack < tip - swell || z - slack > top + swell) return false;
  const up = top > tip ? clamp((z + slack - tip) / (top - tip), 0, 1) : 1;
  return fromFunnelAxis(funnel, x, y, z, slack) < radius * (1.1 * Math.sqrt(up) + 3.2 * up ** 4) + swell;
}

function inDust(funnel: Funnel, x: number, y: number, z: number, slack: number): boolean {
  const height = Math.min(2.2 * funnel.radius, 0.6 * funnel.top);
  const radius = 1.64 * funnel.radius * (1.6 + 1.8 * clamp((z + slack) / height, 0, 1));
  return funnel.dust > 0 && z - slack < 1.8 * height && fromFunnelAxis(funnel, x, y, z, slack) < radius;
}
