import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { version } from '../../package.json';

const cli = path.resolve('dist/cli.js');
const misspelt = '{\n\t"shape": { "raduis": 1 }\n}';
const unknownKey = 'Unknown key "raduis" in "shape". Did you mean "radius"?';

describe('the CLI', () => {
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(path.join(tmpdir(), 'stormwright-cli-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  function write(files: Record<string, string | Uint8Array>): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      writeFileSync(path.join(folder, name), content);
    }
  }

  function run(...args: string[]): { status: number | null; stdout: string; stderr: string } {
    const options = { cwd: folder, encoding: 'utf8', maxBuffer: Infinity } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], options);
    return { status, stdout, stderr };
  }

  const problemsIn = (...args: string[]): Record<string, unknown>[] =>
    JSON.parse(run('validate', '--format', 'json', ...args).stdout);

  it('prints its version and usage', () => {
    assert.deepEqual(run('--version'), { status: 0, stdout: `${version}\n`, stderr: '' });
    assert.match(run('--help').stdout, /stormwright validate .*Exit code/s);
    assert.match(run('validate', '-h').stdout, /--strict/);
  });

  const badCalls: [string[], RegExp][] = [
    [['valdiate'], /Did you mean "validate"/],
    [['validate', '--frmat'], /--frmat/],
    [['validate', '--format', 'xml'], /"text", "json", "sarif" or "github", not "xml"/],
    [['validate', 'gone.storm.json'], /gone.storm.json does not exist/],
    [['validate', 'other/notes.json'], /is not an asset/],
    [['validate', 'a.storm.json', 'other'], /no assets .* in other/],
  ];
  for (const [args, message] of badCalls) {
    it(`exits 2 with one line for: ${args.join(' ')}`, () => {
      write({ 'a.storm.json': '{}', 'other/notes.json': '{}' });
      const { status, stdout, stderr } = run(...args);
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, /^stormwright: .*\n$/);
      assert.match(stderr, message);
    });
  }

  it('searches folders, but not node_modules unless it is named', () => {
    write({ 'a.storm.json': '', 'x/y/b.storm-scene.json': '{}', 'node_modules/c.storm.json': misspelt });
    assert.deepEqual(run('validate'), { status: 0, stdout: '2 assets checked: 0 errors, 0 warnings.\n', stderr: '' });
    assert.equal(run('validate', 'node_modules').status, 1);
  });

  it('leaves out what --exclude matches, and fails if that is everything', () => {
    write({ 'a.storm.json': '', 'drafts/b.storm.json': misspelt, 'x (1)/c.old.storm.json': misspelt });
    assert.deepEqual(
      problemsIn('--exclude', 'drafts/').map(({ file }) => file),
      ['x (1)/c.old.storm.json'],
    );
    assert.equal(run('validate', '--exclude', './drafts/**', '--exclude', 'x (1)').status, 0);
    assert.equal(run('validate', '--exclude', '**/*.json').status, 2);
  });

  it('follows a link to a file but not to a folder, and reports one that leads nowhere', () => {
    write({ 'a/b.storm.json': '{}', 'outside.json': misspelt });
    symlinkSync('..', path.join(folder, 'a/loop'));
    symlinkSync('../outside.json', path.join(folder, 'a/linked.storm.json'));
    symlinkSync('gone', path.join(folder, 'a/nowhere.storm.json'));
    assert.deepEqual(
      problemsIn('a').map(({ code }) => code),
      ['unknown-key', 'unreadable-file'],
    );
  });

  it('fails on warnings only with --strict', () => {
    write({ 'a.storm.json': '{"seed": -1}' });
    assert.deepEqual([run('validate').status, run('validate', '--strict').status], [0, 1]);
  });

  it('shows the line of each problem in text', () => {
    write({ 'a.storm.json': `\uFEFF${misspelt.replaceAll('\n', '\r\n')}` });
    const lines = [
      `a.storm.json:2:13: error: ${unknownKey} [unknown-key]`,
      '  2 |  "shape": { "raduis": 1 }',
      '    |             ^^^^^^^^',
      '1 asset checked: 1 error, 0 warnings.',
    ];
    assert.deepEqual(run('validate'), { status: 1, stdout: `${lines.join('\n')}\n`, stderr: '' });
  });

  it('shows only the part of a long line around the problem', () => {
    write({ 'a.storm.json': `{"description": "${'x'.repeat(5000)}", "sed": 1}` });
    const [, text = '', marks = ''] = run('validate').stdout.split('\n');
    assert.ok(text.length < 120);
    assert.equal(text.slice(marks.indexOf('^'), marks.length), '"sed"');
  });

  it('lists a fault once in json, however many assets lead to it', () => {
    write({
      'sub/a.storm.json': misspelt,
      'b.storm.json': '{"extends": "sub\\\\a.storm.json"}',
      'c.storm-scene.json': '{"storms": [{"preset": "b.storm.json"}]}',
    });
    assert.deepEqual(problemsIn('.', 'sub/a.storm.json'), [
      { file: 'sub/a.storm.json', line: 2, column: 13, severity: 'error', code: 'unknown-key', message: unknownKey },
    ]);
  });

  it('prints SARIF whose results name a rule and an encoded location', () => {
    write({ 'my storms/é.storm.json': misspelt });
    const { version: sarifVersion, runs } = JSON.parse(run('validate', '--format', 'sarif').stdout);
    assert.equal(sarifVersion, '2.1.0');
    const physicalLocation = {
      artifactLocation: { uri: 'my%20storms/%C3%A9.storm.json' },
      region: { startLine: 2, startColumn: 13, endLine: 2, endColumn: 21 },
    };
    assert.deepEqual(runs[0].results, [
      { ruleId: 'unknown-key', level: 'error', message: { text: unknownKey }, locations: [{ physicalLocation }] },
    ]);
    assert.ok(runs[0].tool.driver.rules.some(({ id }: { id: string }) => id === 'unknown-key'));
  });

  it('escapes names and text in GitHub annotations', () => {
    write({ 'a,50%.storm.json': '{"seed": "%0A\\n::error"}' });
    assert.equal(
      run('validate', '--format', 'github').stdout,
      '::error file=a%2C50%25.storm.json,line=1,endLine=1,col=10,endColumn=24,title=wrong-type::' +
        '"seed" must be a number, not the text "%250A\\n::error".\n',
    );
  });

  it('finds the faults that depend on the disk', () => {
    write({
      'a.storm.json': Buffer.from('\uFEFF{}', 'utf16le'),
      'b.storm.json': '{"extends": "sub/fine.storm.json"}',
      'c.storm.json': '{"extends": "folder.storm.json"}',
      'd.storm.json': '{"extends": "gone/fine.storm.json"}',
      'e.storm.json': ' '.repeat(16 * 1024 * 1024 + 1),
      'Sub/fine.storm.json': '{}',
      'folder.storm.json/notes.txt': '',
    });
    const codes = problemsIn().map(({ code }) => code);
    assert.deepEqual(codes, ['encoding', 'reference-case', 'missing-reference', 'missing-reference', 'limit']);
  });

  it('writes all of an output that is larger than a pipe', () => {
    const keys = Array(1024).fill([2, 2]);
    write({ 'a.storm.json': JSON.stringify({ curves: { bodyCoverage: keys, anvilFill: keys } }) });
    assert.equal(problemsIn().length, 4096);
  });
});
