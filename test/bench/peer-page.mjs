// The peer's side of the contest, in the browser: its default clouds under its own sky, tone-mapped.
import { AerialPerspectiveEffect } from '@takram/three-atmosphere';
import { CloudsEffect } from '@takram/three-clouds';
import { Ellipsoid, Geodetic, radians } from '@takram/three-geospatial';
import { EffectComposer, EffectPass, RenderPass, ShaderPass, ToneMappingEffect, ToneMappingMode } from 'postprocessing';
import { HalfFloatType, PerspectiveCamera, Scene, ShaderMaterial, WebGLRenderer, WebGLRenderTarget } from 'three';
import { skyAt } from '../../engine/runtime/sky';
import { runContest } from './contest';
import { loadPeerTextures } from './peer-textures.mjs';

const coverage = 0.4;
/** Longitude and latitude of a place where the peer's weather map is cloudy. */
const place = new Geodetic(radians(30), radians(35));

export async function measure(quality) {
  const textures = await loadPeerTextures();
  return runContest(quality, async (canvas, start) => {
    const renderer = new WebGLRenderer({ canvas, depth: false, preserveDrawingBuffer: true });
    renderer.toneMappingExposure = 10;
    const camera = new PerspectiveCamera(start.camera.fovDegrees, start.width / start.height, 10, 1e5);
    camera.up.set(0, 0, 1);

    const clouds = Object.assign(new CloudsEffect(camera), textures.sky, textures.cloud, { coverage });
    clouds.qualityPreset = quality;
    clouds.localWeatherVelocity.set(0.001, 0);
    const air = Object.assign(new AerialPerspectiveEffect(camera), textures.sky, { sky: true });
    clouds.events.addEventListener('change', () => {
      air.overlay = clouds.atmosphereOverlay;
      air.shadow = clouds.atmosphereShadow;
      air.shadowLength = clouds.atmosphereShadowLength;
    });
    for (const effect of [clouds, air]) {
      // World space is then ours: east, north and up.
      Ellipsoid.WGS84.getEastNorthUpFrame(place.toECEF(), effect.worldToECEFMatrix);
      effect.sunDirection.set(...skyAt(start.scene, 0).sun).transformDirection(effect.worldToECEFMatrix);
    }

    const composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType });
    composer.addPass(new RenderPass(new Scene(), camera));
    composer.addPass(new EffectPass(camera, clouds, air, new ToneMappingEffect({ mode: ToneMappingMode.AGX })));
    const gl = renderer.getContext();
    return {
      adapter: gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL),
      async draw({ camera: { position, target } }) {
        camera.position.set(...position);
        camera.lookAt(...target);
        composer.render(1 / 60);
        // Reading a pixel is what makes WebGL wait for the frame.
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      },
      opacity: async ({ width, height }) => alphaOf(renderer, clouds.atmosphereOverlay.map, width, height),
    };
  });
}

function alphaOf(renderer, texture, width, height) {
  const material = new ShaderMaterial({
    uniforms: { map: { value: texture } },
    vertexShader: 'varying vec2 at; void main() { at = 0.5 * position.xy + 0.5; gl_Position = vec4(position, 1.0); }',
    fragmentShader: 'varying vec2 at; uniform sampler2D map; void main() { gl_FragColor = texture2D(map, at).aaaa; }',
  });
  const target = new WebGLRenderTarget(width, height);
  new ShaderPass(material).render(renderer, null, target);
  const bytes = new Uint8Array(4 * width * height);
  renderer.readRenderTargetPixels(target, 0, 0, width, height, bytes);
  return bytes;
}
