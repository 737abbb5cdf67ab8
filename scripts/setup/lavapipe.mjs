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
 * Installs lavapipe, a software Vulkan driver, if need be, and returns the file that names it to the loader. Undefined
 * outside Linux, and where VK_ICD_FILENAMES already names a driver.
 */
export function ensureLavapipe() {
  if (process.platform !== 'linux' || process.env.VK_ICD_FILENAMES) return undefined;
  const drivers = 'share/vulkan/icd.d';
  const folder = path.join(ensureCondaPackage('mesa-lavapipe', '>=25', drivers), drivers);
  return path.join(folder, readdirSync(folder)[0]);
}

/** This process's environment, with Dawn pointed at lavapipe where that is wanted. */
export function lavapipeEnvironment() {
  const driver = ensureLavapipe();
  if (!driver) return process.env;
  ensureSystemPackages([vulkanLoaderPackage]);
  return { ...process.env, VK_ICD_FILENAMES: driver };
}
