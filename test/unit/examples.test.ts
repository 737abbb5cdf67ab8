import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { defaultPreset } from '../../schemas/preset';
import { loadPreset, presetIn } from './memory-assets';

describe('the examples', () => {
  it('have no errors and no warnings', () => {
    const { status, stdout } = spawnSync(process.execPath, ['dist/cli.js', 'validate', 'examples', '--strict'], {
      encoding: 'utf8',
    });
    assert.match(stdout, /^\d\d+ assets checked: 0 errors, 0 warnings/);
    assert.equal(status, 0);
  });

  it('open on a classic storm that spells out the defaults', async () => {
    assert.deepEqual(presetIn(await loadPreset({ extends: 'builtin:classic' })), defaultPreset);
  });
});
