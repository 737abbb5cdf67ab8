import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

describe('stormwright simulate', () => {
  let cwd: string;
  before(() => {
    cwd = mkdtempSync(path.join(tmpdir(), 'stormwright-simulate-'));
    // Away from node_modules, loading the GPU library would fail.
    copyFileSync('dist/cli.js', path.join(cwd, 'cli.js'));
    const cues = [
      { time: 1, action: 'create' },
      { time: 50, action: 'dissolve' },
    ];
    writeFileSync(
      path.join(cwd, 'a.storm-scene.json'),
      JSON.stringify({ storms: [{ id: 'a', state: 'hidden' }], cues }),
    );
    writeFileSync(path.join(cwd, 'a.storm.json'), '{}');
    writeFileSync(path.join(cwd, 'bad.storm-scene.json'), '{ "cues": [\n{ "action": "disolve" }] }');
  });
  after(() => rmSync(cwd, { recursive: true }));

  const run = (line: string) =>
    spawnSync(process.execPath, ['cli.js', 'simulate', ...line.split(' ')], { cwd, encoding: 'utf8' });

  function records(line: string) {
    const { status, stdout, stderr } = run(line);
    assert.deepEqual([status, stderr], [0, '']);
    return stdout
      .split('\n')
      .slice(0, -1)
      .map((text) => JSON.parse(text));
  }

  it('prints the same events at any step, with states or without, up to and at the last moment', () => {
    const events = records('a.storm-scene.json --seconds 60');
    assert.equal(new Set(events.map(({ event }) => event)).size, 7);
    assert.deepEqual(events.at(-1), { time: 60, event: 'dissolutionComplete', storm: 'a' });
    for (const step of [0.05, 30]) {
      const all = records(`a.storm-scene.json --seconds 60 --step ${step} --state`);
      assert.deepEqual(
        all.filter(({ event }) => event !== 'state'),
        events,
      );
      assert.ok(all.every(({ time }, index) => time >= (all[index - 1]?.time ?? 0)));
    }
  });

  it('prints the state at 0, after each step and at the end, with --set applied', () => {
    const states = records(
      'a.storm-scene.json --seconds 1.25 --step 0.4 --state --set storms.0.preset.formation.createSeconds=2',
    );
    assert.deepEqual(
      states.map(({ time }) => time),
      [0, 0.4, 0.8, 1.2, 1.25],
    );
    assert.deepEqual(states.at(-1).lifecycle, { state: 'forming', weight: 0.125, grown: 0.125, frayed: 0 });
  });

  it('gives the sky and the weather with each state, also where there is no storm', () => {
    const sets = '--set storms=[] --set cues=[] --set clock.hoursPerSecond=0.5 --set clock.hour=10';
    const states = records(
      `a.storm-scene.json --seconds 4 --step 4 --state ${sets} --set weather=[{"preset":"builtin:snow"}]`,
    );
    assert.deepEqual(
      states.map(({ storm, sky }) => [storm, sky.hour]),
      [
        [null, 10],
        [null, 12],
      ],
    );
    assert.ok(states[1].weather.snow > 0 && states[1].weather.rain === 0);
  });

  it('streams, and stops quietly when its reader does', async () => {
    const args = 'cli.js simulate a.storm.json --seconds 2000000 --step 0.001 --state'.split(' ');
    const child = spawn(process.execPath, args, { cwd });
    let stderr = '';
    child.stderr.on('data', (text) => (stderr += text));
    await once(child.stdout, 'data');
    child.stdout.destroy();
    assert.deepEqual([await once(child, 'close'), stderr], [[0, null], '']);
  });

  for (const [line, code, message] of [
    ['a.storm.json', 2, /--seconds/],
    ['a.storm.json --seconds 1e9', 2, /from 0 to 2592000/],
    ['a.storm.json --seconds 5 --step 0', 2, /--step must be/],
    ['bad.storm-scene.json --seconds 5', 1, /:2:\d+.*Did you mean "dissolve"/],
  ] as const) {
    it(`exits ${code} for: ${line}`, () => {
      const { status, stdout, stderr } = run(line);
      assert.deepEqual([status, stdout], [code, '']);
      assert.match(stderr, message);
    });
  }
});
