// How a forming or dissolving storm falls short of the mature one. Everything here only takes support away, so the
// mature storm's bounds hold at every stage. The noise then cuts what is left, as it cuts any cloud.
import package::lib::math::{ease, ramp};
import package::lib::puff::SURFACE_SUPPORT;

/** The share of the storm's height over which cloud goes from whole to gone as it dissolves. */
const FRAY_DEPTH = 1.1;

struct Life {
  /** The young tower is three domed turrets: (x, y, radius, altitude of the top), metres. */
  turrets: array<vec4f, 3>,
  /** Multiplies the turrets' support, and is added to it until it no longer holds the body back. */
  turret_gain: f32,
  release: f32,
  /** Metres from the axis that the anvil has reached. */
  spread: f32,
  /** How far the plates have come in, 0–1. */
  plated: f32,
  /** 0–1, and the metres from the bottom of the layer to the top of what there is to fray. */
  frayed: f32,
  fray_height: f32,
  /** Metres that the billows have still to rise, and how far they rose since the previous frame. */
  sunk: f32,
  risen: f32,
  /** 0 for a mature storm. */
  is_changing: u32,
}

fn turret_support(turret: vec4f, p: vec3f, reach: f32) -> f32 {
  let above = max(p.z - turret.w + turret.z, 0.0);
  return SURFACE_SUPPORT + (turret.z - length(vec3f(p.xy - turret.xy, above))) / reach;
}

/** The most support that the body may have. `reach` is the metres over which support rises from 0 to 1. */
fn tower_limit(life: ptr<uniform, Life>, p: vec3f, reach: f32) -> f32 {
  let sides = max(turret_support(life.turrets[1], p, reach), turret_support(life.turrets[2], p, reach));
  return life.turret_gain * max(max(turret_support(life.turrets[0], p, reach), sides), 0.0) + life.release;
}

/** A factor on the anvil's support, which thins toward its advancing front. */
fn anvil_arrival(life: ptr<uniform, Life>, position: vec2f) -> f32 {
  return ramp(1.0, 0.35, length(position) / life.spread);
}

/** 0 where the cloud is whole and 1 where it is gone, at a number of metres above the bottom of the layer. */
fn fray_at(life: ptr<uniform, Life>, metres_up: f32) -> f32 {
  return saturate((life.frayed * (1.0 + FRAY_DEPTH) - saturate(1.1 * metres_up / life.fray_height)) / FRAY_DEPTH);
}

/** The outline draws in, and the support levels off near that of a surface, where the noise tears it to shreds. */
fn frayed_support(support: f32, fray: f32) -> f32 {
  let level = mix(1.0, 0.56, ease(2.5 * fray)) * mix(1.0, 0.62, ramp(0.4, 1.0, fray));
  return min(support * (1.0 - 0.3 * fray), level * ramp(1.0, 0.92, fray));
}
