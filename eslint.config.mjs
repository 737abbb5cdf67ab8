import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** What each source folder may import: other folders of ours, and the platform's own modules. */
const allowedImports = {
  schemas: [],
  shaders: [],
  engine: ['schemas', 'shaders'],
  extension: ['schemas', 'engine', 'shaders', 'vscode'],
  webview: ['schemas', 'engine', 'shaders'],
  library: ['schemas', 'engine', 'shaders'],
  cli: ['schemas', 'engine', 'shaders', 'node:', 'webgpu'],
};
const folders = Object.keys(allowedImports);
const importPatterns = {
  ...Object.fromEntries(folders.map((folder) => [folder, `^(\\.\\./)+${folder}(/|$)`])),
  vscode: '^vscode$',
  'node:': '^node:',
  webgpu: '^webgpu$',
};

const layering = Object.entries(allowedImports).map(([folder, allowed]) => ({
  files: [`${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: Object.entries(importPatterns)
          .filter(([name]) => name !== folder && !allowed.includes(name))
          .map(([name, regex]) => ({ regex, message: `${folder} must not depend on ${name}.` })),
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', 'out', '.*/', '**/node_modules'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: folders.map((folder) => `${folder}/**/*.{ts,tsx}`),
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['*.mjs', 'scripts/**'], languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: { ...globals.node, ...globals.mocha, ...globals.browser } } },
  {
    files: ['test/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]',
          message: 'Await it, or the test passes whatever the property does.',
        },
      ],
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  layering,
  // The files of the extension that the browser bundle replaces.
  {
    files: ['extension/service/{thread,channel}.ts', 'extension/export/open-sink.ts'],
    rules: { 'no-restricted-imports': 'off' },
  },
);
