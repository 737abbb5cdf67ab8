import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const docs = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const prose = (page: string): string => readFileSync(page, 'utf8').replaceAll(/```[^]*?```/g, '');

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  const headings = [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading = '']) => heading.toLowerCase());
  return headings.map((heading) => heading.replaceAll(/[^\p{L}\d _-]/gu, '').replaceAll(' ', '-'));
}

function brokenLinks(page: string, text = prose(page)): string[] {
  return [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
    const target = file ? path.join(path.dirname(page), file) : page;
    return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
  });
}

describe('the manual', () => {
  it('has no link to a missing page, picture or heading', () => {
    assert.equal(brokenLinks('README.md', '[a](docs/gone.md) [b](docs/noise.md#gone) [c](#limits)').length, 2);
    assert.deepEqual(
      ['README.md', ...docs].flatMap((page) => brokenLinks(page)),
      [],
    );
  });

  it('lists every page in the README', () => {
    assert.deepEqual(
      docs.filter((page) => !prose('README.md').includes(`(${page})`)),
      [],
    );
  });

  it('prints in the tutorial the files that its pictures are drawn from', () => {
    const blocks = [...readFileSync('docs/tutorial.md', 'utf8').matchAll(/```jsonc\n\/\/ (\S+)\n([^`]*)```/g)];
    assert.equal(blocks.length, 2);
    for (const [, name, text] of blocks) assert.equal(text, readFileSync(`examples/tutorial/${name}`, 'utf8'));
  });
});
