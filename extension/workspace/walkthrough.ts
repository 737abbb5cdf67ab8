/** The getting-started walkthrough, as package.json takes it. Its pictures draw with the colours of the theme. */
import { stormsView } from './names';

function step(id: string, title: string, lines: string[], altText: string, completionEvents: string[]): object {
  const media = { svg: `extension/workspace/media/${id}.svg`, altText };
  return { id, title, description: lines.join('\n'), media, completionEvents };
}

export const walkthrough = {
  id: 'start',
  title: 'Get Started with Stormwright',
  description: 'Write a supercell, and watch it turn.',
  steps: [
    step(
      'preset',
      'Make a storm',
      [
        'A preset is one storm in a JSON file. Every key is optional, so even an empty file is a whole supercell.',
        '[New Preset…](command:stormwright.newPreset)',
      ],
      'A few lines of JSON, and the storm that they describe',
      ['onCommand:stormwright.newPreset'],
    ),
    step(
      'preview',
      'See it turn',
      [
        'Click **Preview** above the first line of any asset. Drag to look around, and save to see each change.',
        'The preview needs WebGPU. Everything else works without it.',
      ],
      'The Preview link above a file, and the preview beside it',
      ['onCommand:stormwright.openPreviewToSide'],
    ),
    step(
      'text',
      'Let the text help',
      [
        'Hover over a key for its meaning and range, or over a curve to see it drawn. Click a swatch to pick a colour. ' +
          'Grey hints show what a value comes to.',
        'For sliders and brushes, run **Open Visual Editor** on any asset.',
      ],
      'A hover that draws a curve, a colour swatch and a hint',
      ['onStepSelected'],
    ),
    step(
      'scene',
      'Set a scene',
      [
        'A scene places presets in a world, with cameras and a time of day. Paths complete as you type, and follow ' +
          'a file when you rename it.',
        '[New Scene…](command:stormwright.newScene)',
      ],
      'Two storms and a camera, seen from above',
      ['onCommand:stormwright.newScene'],
    ),
    step(
      'check',
      'Keep every asset sound',
      [
        `Each asset is checked, open or not. The [Storms view](command:${stormsView}.focus) lists them with their ` +
          'problems and users, and ``stormwright validate`` finds the same in CI.',
        '[Validate Workspace](command:stormwright.validateWorkspace)',
      ],
      'The Storms view, with a warning and its quick fix',
      ['onCommand:stormwright.validateWorkspace', `onView:${stormsView}`],
    ),
  ],
};
