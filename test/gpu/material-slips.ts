/** Puts the same slips of the pen to our checker and to Dawn's compiler. */
import * as fc from 'fast-check';
import texts from '../../schemas/json/material.json';
import { checkMaterial } from '../../schemas/material/check';
import { builtInMaterial, exampleMaterial, wholeLanguage } from '../unit/materials';

export interface Agreement {
  /** How many the compiler refused, and how many of those the checker did. */
  faulty: number;
  caught: number;
  /** How many it took, and what went wrong with those that the checker refused or the linker broke. */
  sound: number;
  wronged: string[];
}

const tokenPattern = /[\p{L}\w.]*\d[\w.]*|[\p{L}\w]+|->|[<>=!+*|&-]=?|\S/gu;
const isWord = (token: string): boolean => /^[\p{L}\d]/u.test(token);
/** With no textures. */
const contract = Object.values(texts.contract)
  .join('\n')
  .replaceAll(/textureSampleLevel\([^;]*?, 0\.0\)/g, 'vec4f(p, size)');
const caller = '@compute @workgroup_size(1) fn caller() { let cloud: CloudSample = cloud_material(CloudPoint()); }';

/** One token is dropped, or replaced by another of its sort from the same text. */
function withSlip(text: string, place: number, pick: number): string {
  const tokens = [...text.matchAll(tokenPattern)];
  const { 0: token, index } = tokens[place % tokens.length] as RegExpExecArray;
  const peers = tokens.filter(([other]) => isWord(other) === isWord(token));
  const put = pick % 6 === 0 ? '' : peers[pick % peers.length]?.[0];
  return text.slice(0, index) + put + text.slice(index + token.length);
}

export async function agreementOn(device: GPUDevice, slips: number): Promise<Agreement> {
  const refusalOf = async (code: string): Promise<string | undefined> => {
    device.pushErrorScope('validation');
    device.createShaderModule({ code });
    return (await device.popErrorScope())?.message;
  };
  const materials = [exampleMaterial('minimal'), exampleMaterial('mackerel-sky'), builtInMaterial(), wholeLanguage];
  const bare = materials.map((text) => text.replaceAll(/\/\/.*|\/\*.*?\*\//g, ''));
  const draws = await fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...bare), fc.nat(), fc.nat())), {
    seed: 1,
    numRuns: slips,
  });
  const agreement: Agreement = { faulty: 0, caught: 0, sound: 0, wronged: [] };
  for (const draw of draws) {
    const text = withSlip(...draw);
    const { material, problems } = checkMaterial({ file: 'a.wgsl', text });
    const given = text.includes('fn sample_curl') ? contract.replace('fn sample_curl', 'fn hidden') : contract;
    if (await refusalOf([text, given, caller].join('\n'))) {
      agreement.faulty++;
      agreement.caught += Number(!material);
      continue;
    }
    agreement.sound++;
    const wrong = material
      ? await refusalOf([material.code, contract, 'fn out_of_turns(number: u32) -> bool { return false; }'].join('\n'))
      : problems.find(({ code }) => code === 'material-compile')?.message;
    if (wrong) agreement.wronged.push(wrong);
  }
  return agreement;
}
