// The textures that ship with the peer, set up as its own React components set them up.
import { PrecomputedTexturesLoader } from '@takram/three-atmosphere';
import { CLOUD_SHAPE_DETAIL_TEXTURE_SIZE, CLOUD_SHAPE_TEXTURE_SIZE } from '@takram/three-clouds';
import { Data3DTexture, LinearFilter, NearestFilter, RedFormat, RepeatWrapping, TextureLoader } from 'three';
import { blueNoiseSide, blueNoiseTexels } from '../../engine/renderer/blue-noise';

const tiled = { wrapS: RepeatWrapping, wrapT: RepeatWrapping, wrapR: RepeatWrapping, needsUpdate: true };

function volume(bytes, size, filter) {
  return Object.assign(new Data3DTexture(bytes, ...size), tiled, {
    format: RedFormat,
    minFilter: filter,
    magFilter: filter,
  });
}

async function loadCube(name, side) {
  const response = await fetch(`/three-clouds/${name}.bin`);
  return volume(new Uint8Array(await response.arrayBuffer()), [side, side, side], LinearFilter);
}

async function loadMap(name) {
  return Object.assign(await new TextureLoader().loadAsync(`/three-clouds/${name}.png`), tiled);
}

/** The peer downloads its blue noise. Ours stands in for it, shifted by the golden ratio from one slice to the next. */
function blueNoise() {
  const [side, slices] = [128, 64];
  const texels = blueNoiseTexels();
  const bytes = new Uint8Array(side * side * slices).map((_, index) => {
    const [x, y] = [index % blueNoiseSide, Math.floor(index / side) % blueNoiseSide];
    return texels[4 * (y * blueNoiseSide + x)] + 158 * Math.floor(index / side ** 2);
  });
  return volume(bytes, [side, side, slices], NearestFilter);
}

export async function loadPeerTextures() {
  return {
    sky: { ...(await new PrecomputedTexturesLoader().loadAsync('/three-atmosphere')), stbnTexture: blueNoise() },
    cloud: {
      localWeatherTexture: await loadMap('local_weather'),
      turbulenceTexture: await loadMap('turbulence'),
      shapeTexture: await loadCube('shape', CLOUD_SHAPE_TEXTURE_SIZE),
      shapeDetailTexture: await loadCube('shape_detail', CLOUD_SHAPE_DETAIL_TEXTURE_SIZE),
    },
  };
}
