import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { ensureCondaPackage, ensureSystemPackages } from './packages.mjs';

export const vulkanLoaderPackage = {
  name: 'libvulkan1',
  isPresent: () => spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout?.includes('libvulkan.so.1'),
  otherwise: "Install your system's Vulkan loader.",
};

/**
 * This process's environment, with Dawn pointed at lavapipe, a software Vulkan driver that is installed if need be.
 * Outside Linux, and where VK_ICD_FILENAMES already names a driver, the environment is left as it is.
 */
export function lavapipeEnvironment() {
  if (process.platform !== 'linux' || process.env.VK_ICD_FILENAMES) return process.env;
  ensureSystemPackages([vulkanLoaderPackage]);
  const drivers = 'share/vulkan/icd.d';
  const folder = path.join(ensureCondaPackage('mesa-lavapipe', '>=25', drivers), drivers);
  return { ...process.env, VK_ICD_FILENAMES: path.join(folder, readdirSync(folder)[0]) };
}
