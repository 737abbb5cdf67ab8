/** What the page of problem codes says about each, beyond its summary. */
import type { AssetKindName } from '../kinds';
import type { ProblemCode } from '../problem';

export interface ProblemGuide {
  /** Markdown: what happens, and what to do. */
  advice: string;
  /** A file that has this problem and no other. A preset unless it says otherwise. */
  example?: string;
  kind?: AssetKindName;
}

export const problemGuides: Record<ProblemCode, ProblemGuide> = {
  syntax: {
    advice:
      'Only the first is reported, since all that follows it would be a guess. The usual causes are a missing comma, ' +
      'a decimal comma, curly quotes, and a single backslash in a path.',
    example: '{ "shape": { "radius": 7500,5 } }',
  },
  encoding: {
    advice:
      'Windows PowerShell writes UTF-16 with `>`. In VS Code, run **Change File Encoding**, then **Save with Encoding**, ' +
      'and pick UTF-8.',
  },
  'merge-conflict': { advice: 'Keep one side of each conflict, and delete the three marker lines.' },
  'duplicate-key': {
    advice: 'Programs disagree on which of the two counts. Remove one, or merge them if they are groups.',
    example: '{ "seed": 1, "seed": 2 }',
  },
  'unknown-key': {
    advice:
      'It is an error because a misspelt key would otherwise be ignored without a word. Quick fixes write the nearest ' +
      'name, move a value into the group that has its key, or remove it. Put notes in comments or in `description`.',
    example: '{ "shape": { "raduis": 5000 } }',
  },
  'wrong-type': {
    advice: 'The message names the form that is needed. Numbers, `true` and `false` take no quotes.',
    example: '{ "shape": { "radius": "5000" } }',
  },
  'not-finite': { advice: 'Write a number within the range of its key.', example: '{ "seed": 1e999 }' },
  'unsupported-version': {
    advice: 'The file is neither checked further nor rewritten. Update Stormwright.',
    example: '{ "version": 99 }',
  },
  'unreadable-file': {
    advice: "The message gives the system's reason. Check the file's permissions, and where it leads if it is a link.",
  },
  'missing-reference': {
    advice:
      'A path starts from the folder of the file that it is in, and cannot be absolute. Correct it, or create the ' +
      'asset with the quick fix. An untitled file has no folder, and can use only built-ins.',
    example: '{ "extends": "gone.storm.json" }',
  },
  'wrong-kind': {
    advice: 'The end of its name tells what a file is. Name another file, or rename this one.',
    example: '{ "profile": "jet.storm-flow.json" }',
  },
  'reference-case': {
    advice:
      'Such a path works on Windows and macOS and fails on Linux, so it is refused everywhere. The quick fix corrects it.',
  },
  'extends-cycle': {
    advice:
      'It is reported once, in the first file of the loop by path. Remove one of the links that the message lists.',
  },
  limit: {
    advice: 'The message names the limit. Shorten or split what is over it.',
    example: '{ "motion": { "rings": [{}, {}, {}, {}, {}, {}, {}] } }',
  },
  'bad-image': { advice: 'Export it again as a PNG. If it is a Git LFS pointer, run `git lfs pull`.' },
  'empty-stroke': {
    advice: 'Give it `points`, or remove it.',
    example: '{ "layers": { "upper": { "strokes": [{ "radius": 0.1 }] } } }',
    kind: 'flow',
  },
  'duplicate-name': {
    advice: 'Cues and `--camera` could not tell them apart. Rename one.',
    example: '{ "storms": [{ "id": "a" }, { "id": "a" }] }',
    kind: 'scene',
  },
  'too-many-clouds': {
    advice: 'A scene holds 100,000 clouds. Lower `clouds.field.count`, or remove some of `clouds.instances`.',
    example: '{ "clouds": { "field": { "count": 100000 }, "instances": [{}] } }',
    kind: 'scene',
  },
  'camera-target': {
    advice: 'It then has no direction. Move its `target` or its `position`.',
    example: '{ "cameras": [{ "position": [0, 0, 2], "target": [0, 0, 2] }] }',
    kind: 'scene',
  },
  'unknown-storm': {
    advice: 'Write the `id` of one of `storms`, or leave `storm` out to mean all of them.',
    example: '{ "cues": [{ "storm": "mian", "action": "dissolve" }] }',
    kind: 'scene',
  },
  'out-of-range': {
    advice:
      'No nearby value could stand in for it. If it is a latitude, see whether it was swapped with the longitude.',
    example: '{ "clock": { "place": { "latitude": 91 } } }',
    kind: 'scene',
  },
  'bad-date': {
    advice: 'Write a day of the Gregorian calendar from 1600 to 2400, such as `"2024-05-25"`.',
    example: '{ "clock": { "place": { "date": "2023-02-29" } } }',
    kind: 'scene',
  },
  'dusk-before-dawn': {
    advice:
      'Both are on the 24-hour clock, so eight in the evening is 20. For a polar day or night, use `clock.place`.',
    example: '{ "clock": { "dawn": 7, "dusk": 5 } }',
    kind: 'scene',
  },
  clamped: {
    advice:
      'The message and a hint in the text say what it acts as, and the quick fix writes that. A negative ring speed ' +
      'acts as 0: to turn the other way, set `shape.clockwise`.',
    example: '{ "anvil": { "coverage": 1.4 } }',
  },
  'curve-order': {
    advice: 'They act as if sorted. Look for a mistyped x, or sort them with the quick fix.',
    example: '{ "curves": { "anvilFill": [[1, 0], [0, 1]] } }',
  },
  'layers-cross': {
    advice:
      'There is no cloud at those radii. The curves can cross between their keys, and one of them may be inherited: ' +
      'hover over each to see it. Lower `layerBottom` or raise `layerTop` where the message says.',
    example: '{ "curves": { "layerBottom": [[0, 0], [1, 0.8]], "layerTop": 0.6 } }',
  },
  'ring-order': {
    advice:
      'An end acts as 0.01 beyond the one before, which leaves a ring too narrow to see. One quick fix puts the rings ' +
      'in order, each with its speed and skew, and another writes the acting end.',
    example: '{ "motion": { "rings": [{ "end": 0.5 }, { "end": 0.2 }, {}] } }',
  },
  'last-ring-end': {
    advice: 'The last ring stops at `motion.radiusScale`. Remove the `end`, or add a ring after it.',
    example: '{ "motion": { "rings": [{ "end": 0.5 }] } }',
  },
  'empty-height-band': {
    advice: 'Lower `heightMin` or raise `heightMax`. To stop the storm on purpose, set `motion.enabled` to `false`.',
    example: '{ "motion": { "heightMin": 0.7 } }',
  },
  'idle-cue': {
    advice: 'Remove what has no effect. For `create` to show, the storm must start with `"state": "hidden"`.',
    example: '{ "cues": [{ "action": "dissolve", "seconds": 20 }] }',
    kind: 'scene',
  },
  'invisible-storm': {
    advice:
      'The message says why: no density, a slab with no thickness, or neither a body nor an anvil. Raise one of the ' +
      'values that it names. To hide a storm in a scene, set its `state`.',
    example: '{ "density": { "amount": 0 } }',
  },
  'value-order': {
    advice: 'The message says what they act as, and the quick fix writes that.',
    example: '{ "lightning": { "repeatDelay": [9, 3] } }',
  },
  'no-flash': {
    advice: 'Give `lightning.pulse` a peak, or set `lightning.enabled` to `false`.',
    example: '{ "lightning": { "pulse": 0 } }',
  },
  'empty-profile-key': {
    advice: 'The storm vanishes at that key. Raise `topCurve` or `anvilCurve`, or remove the strokes that erase it.',
    example: '{ "keys": [{ "topCurve": 0, "anvilCurve": 0 }] }',
    kind: 'profile',
  },
  'cannot-play': {
    advice: 'The profile stays on one key. Give it at least two keys with different times.',
    example: '{ "keys": [{ "time": 5 }, { "time": 5 }] }',
    kind: 'profile',
  },
  'unused-anvil-profile': {
    advice: 'Raise `anvil.strength`, or use a profile that leaves the anvil alone.',
  },
  'cannot-tile': {
    advice:
      'Part of a cell would leave a seam at the edge of the tile, so the nearest whole number is used. Write that.',
    example: '{ "channels": [{ "frequency": 4.5 }] }',
    kind: 'noise',
  },
  'too-fine': {
    advice:
      'Such cells would be static, so `frequency` is lowered or the last octaves are left out. Raise `resolution` to ' +
      'at least twice the cells of the last octave, which are `frequency` doubled for each octave after the first.',
    example: '{ "resolution": 32, "channels": [{ "frequency": 8, "octaves": 4 }] }',
    kind: 'noise',
  },
  'flat-noise': {
    advice: 'The storm is made of the same recipe in 3D, at no more than 128³. Set `dimensions` to 3 in the noise.',
  },
  'unused-key': {
    advice:
      '`clock.place` replaces `dawn`, `dusk` and `sunYawDegrees`, a `front` replaces `blendSeconds`, and ' +
      '`terrain.image` replaces the hills. `size`, `center` and `heightRange` need an image. Remove the key.',
    example: '{ "clock": { "place": {}, "dawn": 5 } }',
    kind: 'scene',
  },
  'material-compile': {
    advice:
      'Syntax, names and types are checked with no GPU. The few faults that only a compiler finds, such as a constant ' +
      'that overflows, show while a preview of the scene is open, and from `stormwright render`.',
  },
  'material-contract': {
    advice:
      'A material declares `const CLOUD_CONTRACT = 1;` and `fn cloud_material(at: CloudPoint) -> CloudSample`. It has ' +
      'no bindings, entry points, overrides or imports.',
  },
  'material-loop': {
    advice:
      'Only drawing finds it. The preview veils those places in magenta, and no picture is exported. The count is over ' +
      'all loops together, so look at those around the marked one too.',
  },
  'untrusted-material': {
    advice:
      'Read the shader, then run **Workspaces: Manage Workspace Trust**. It starts as soon as you trust the folder.',
  },
  'time-zone': {
    advice: 'West of Greenwich both are negative. Correct the sign, or leave `utcOffsetHours` out.',
    example: '{ "clock": { "place": { "longitude": 97, "utcOffsetHours": -5 } } }',
    kind: 'scene',
  },
  'nothing-falls': {
    advice: 'Rain and snow start at a `clouds.coverage` of 0.8, and are at their full strength from 0.9. Raise it.',
    example: '{ "rain": { "intensity": 0.5 } }',
    kind: 'weather',
  },
  'strikes-off-terrain': {
    advice:
      'A bolt that would lean past the edge comes straight down instead. Enlarge `terrain.size`, move the storm, or ' +
      'lower `lightning.strikeRadius` or `lightning.strikeTilt`. A moving storm is judged where it starts.',
  },
};
