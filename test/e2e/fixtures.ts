/** The tests compare how much of the picture cloud covers, so they hold however the storm is made to look. */
export const presetWith = (radius: number, more: object = {}): object => ({
  shape: { radius },
  lightning: { enabled: false },
  ...more,
});

export const [small, large] = [3000, 7000];

export const fixtures = {
  'main.storm.json': presetWith(large),
  'other.storm.json': presetWith(small),
  'notes.txt': '',
  // Upright bolts on the axis at 3.4 s, 8.4 s, 13.4 s and so on.
  'striking.storm.json': {
    lightning: { duration: 2, repeatDelay: [3, 3], strikeProbability: 1, strikeRadius: [0, 0], strikeTilt: 0 },
  },
  'strikes.storm-scene.json': {
    storms: [{ preset: 'striking.storm.json' }],
    cameras: [{ position: [0, -6860, 2], target: [0, 0, 1500] }],
    clock: { hour: 0 },
    clouds: { mode: 'none' },
  },
  'cameras.storm-scene.json': {
    storms: [{ preset: 'main.storm.json' }],
    clouds: { mode: 'none' },
    cameras: [
      { name: 'toward', position: [0, -30_000, 2], target: [0, 0, 6000] },
      { name: '<b>away</b>', position: [0, -300_000, 2], target: [0, -330_000, 6000] },
    ],
  },
};

export const settings = {
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
  'files.simpleDialog.enable': true,
  'editor.autoClosingBrackets': 'never',
  'editor.autoIndent': 'none',
  'editor.cursorBlinking': 'solid',
  // A tab's tooltip under the resting pointer would lie over the preview's toolbar.
  'workbench.hover.delay': 600_000,
  'workbench.reduceMotion': 'on',
  'stormwright.preview.maxFps': 30,
};
