/** Runs the built CLI in a fresh folder for each test. */
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Camera } from '../../engine/runtime/camera';
import { plainPreset, plainSetting, plainWeather } from './fixtures';
import { fromAbove, fromGround } from './look';

export const cameras = { ground: fromGround, air: fromAbove() } satisfies Record<string, Camera>;
export const sceneName = 'a.storm-scene.json';

const assets = {
  'a.storm.json': plainPreset,
  'a.storm-weather.json': plainWeather,
  'bad.storm.json': { shape: { raduis: 1 } },
  [sceneName]: {
    ...plainSetting,
    weather: [{ preset: 'a.storm-weather.json' }],
    storms: [{ preset: 'a.storm.json' }],
    cameras: Object.entries(cameras).map(([name, camera]) => ({ name, ...camera })),
  },
};

export class CliFolder {
  private folder = '';

  /** Call within a `describe`. */
  constructor() {
    beforeEach(() => {
      this.folder = mkdtempSync(path.join(tmpdir(), 'stormwright-render-'));
      for (const [name, asset] of Object.entries(assets)) writeFileSync(this.path(name), JSON.stringify(asset));
    });
    afterEach(() => rmSync(this.folder, { recursive: true }));
  }

  path(name: string): string {
    return path.join(this.folder, name);
  }

  read(name: string): Buffer {
    return readFileSync(this.path(name));
  }

  /** Everything that is in the folder besides the assets, hidden files included. */
  added(): string[] {
    const names = readdirSync(this.folder, { recursive: true, encoding: 'utf8' });
    return names
      .filter((name) => !(name in assets))
      .map((name) => name.replaceAll(path.sep, '/'))
      .sort();
  }

  /** The arguments are separated by spaces. */
  run(args: string, env: Record<string, string> = {}): SpawnSyncReturns<string> {
    const options = { cwd: this.folder, encoding: 'utf8', env: { ...process.env, ...env } } as const;
    return spawnSync(process.execPath, [path.resolve('dist/cli.js'), ...args.split(' ')], options);
  }
}
