import { existsSync } from 'node:fs';
import { findProgram } from './commands.mjs';
import { ensureSystemPackages } from './packages.mjs';

/** What gives Chromium and desktop VS Code a WebGPU adapter on Linux. */
export const linuxWebGpuFlags = ['--enable-unsafe-webgpu', '--enable-features=Vulkan'];

/** WebGPU and WebGL on SwiftShader. With any of these missing, WebGPU calls succeed and canvases stay blank. */
export const softwareWebGpuFlags = [
  ...linuxWebGpuFlags,
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
];

function findChromium() {
  const applications = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  ];
  return (
    process.env.STORMWRIGHT_CHROMIUM ??
    findProgram('chromium', 'chromium-browser', 'google-chrome') ??
    applications.find((file) => existsSync(file))
  );
}

export const chromiumPackage = {
  name: 'chromium',
  isPresent: findChromium,
  otherwise: 'Install Chromium or Chrome, and put it on the PATH or in STORMWRIGHT_CHROMIUM.',
};

/** The path of Chromium or Chrome, installed first if need be. */
function ensureChromium() {
  ensureSystemPackages([chromiumPackage]);
  return findChromium();
}

/** Starts a headless Chromium, and returns Playwright's `Browser`. With `args: []` it has no WebGPU adapter. */
export async function launchChromium({ args = softwareWebGpuFlags } = {}) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: ensureChromium(), args });
}
