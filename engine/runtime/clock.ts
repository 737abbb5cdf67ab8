/** The hour that a scene's clock shows. Hours count from midnight before the start, so they run on past 24. */
import type { Vec3 } from '../../schemas/field';
import { Recent } from '../../schemas/recent';
import type { Clock } from '../../schemas/scene/clock';
import { lastAtOrBefore } from '../../schemas/search';
import { ease, radians } from './math';

/** Degrees of the sun's elevation between which the light changes fastest, and over which the pace changes. */
const twilight = { top: 8, bottom: -14, edge: 10 };
const slowdown = 3;
const stepsInDay = 480;
const daysRemembered = 4;

/** The start of one step of a day. `elapsed` is the integral of `slowness` over the steps before. */
interface Step {
  index: number;
  slowness: number;
  elapsed: number;
}

/** A paced clock agrees with an even one every 24 hours from its start. */
export function hoursOver(clock: Clock, sunAt: (hours: number) => Vec3): (time: number) => number {
  const { hour, hoursPerSecond, paced } = clock;
  if (!paced || hoursPerSecond === 0) return (time) => hour + hoursPerSecond * time;
  const days = new Recent<Step[]>(daysRemembered);
  return (time) => {
    const passed = (hoursPerSecond * time) / 24;
    const day = Math.floor(passed);
    const start = hour + 24 * day;
    const steps = days.get(`${day}`) ?? days.set(`${day}`, stepsFrom(start, sunAt));
    return start + 24 * shareOfDay(steps, passed - day);
  };
}

function stepsFrom(start: number, sunAt: (hours: number) => Vec3): Step[] {
  const steps: Step[] = [];
  for (let index = 0; index <= stepsInDay; index++) {
    const slowness = slownessUnder(sunAt(start + (24 * index) / stepsInDay));
    const before = steps.at(-1);
    steps.push({ index, slowness, elapsed: before ? before.elapsed + (before.slowness + slowness) / 2 : 0 });
  }
  return steps;
}

function slownessUnder(sun: Vec3): number {
  const { top, bottom, edge } = twilight;
  const elevation = elevationOf(sun);
  return 1 + (slowdown - 1) * ease(0.5 + (top - elevation) / edge) * ease(0.5 + (elevation - bottom) / edge);
}

/** Degrees above the horizon. */
export function elevationOf([east, north, up]: Vec3): number {
  return Math.atan2(up, Math.hypot(east, north)) / radians(1);
}

/** Slowness is linear within a step, so solving for the place in it is a quadratic, and the rate never jumps. */
function shareOfDay(steps: Step[], shareOfTime: number): number {
  const wanted = shareOfTime * (steps[stepsInDay] as Step).elapsed;
  const { index, slowness, elapsed } = steps[lastAtOrBefore(steps, wanted, (step) => step.elapsed)] as Step;
  const rise = (steps[index + 1]?.slowness ?? slowness) - slowness;
  const rest = wanted - elapsed;
  return (index + (2 * rest) / (slowness + Math.sqrt(slowness ** 2 + 2 * rise * rest))) / stepsInDay;
}
