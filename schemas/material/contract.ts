/** Checks that a material declares what the contract asks for. */
import { evalConstExpr, scalarToNumber, type ConstValue } from 'wesl/core';
import type { Vec2 } from '../field';
import { limits } from '../limits';
import { quote } from '../wording';
import { contractVersion } from './material';
import { contractDeclarations, nameOf, type Fault, type Node, type Program } from './program';

export const entryName = 'cloud_material';
const signature = `fn ${entryName}(at: CloudPoint) -> CloudSample`;
const versionLine = `const CLOUD_CONTRACT = ${contractVersion};`;
const start = { start: 0, end: 0 };

function declared(name: string, { declarations }: Program): Node | undefined {
  return declarations.find((declaration) => nameOf(declaration)?.ident.originalName === name);
}

/** The numbers of a constant, if it is one and they can be worked out. */
function numbersOf(declaration: Node, { context }: Program): number[] {
  const flat = (value: ConstValue): number[] =>
    value.kind === 'composite' ? value.elements.flatMap(flat) : [scalarToNumber(value) ?? NaN];
  const value = declaration.kind === 'const' && declaration.init && evalConstExpr(declaration.init, context);
  return value ? flat(value) : [];
}

/** Whether the rest of the file can be judged: the names of another version would only add noise. */
export function checkVersion(program: Program, fault: Fault): boolean {
  const declaration = declared('CLOUD_CONTRACT', program);
  const version = Number(declaration && numbersOf(declaration, program).join());
  if (declaration && version > contractVersion) {
    const message = `This material is for version ${version} of the contract, and this Stormwright has version ${contractVersion}.`;
    fault(declaration, `${message} Update Stormwright.`, 'unsupported-version');
    return false;
  }
  if (version !== contractVersion)
    fault(declaration ?? start, `A material states its version of the contract: ${versionLine}`, 'material-contract');
  return true;
}

export function checkContract(program: Program, fault: Fault): void {
  for (const [name, source] of Object.entries(contractDeclarations)) {
    const copy = source.startsWith('struct') && declared(name, program);
    const site = copy && nameOf(copy);
    if (site) fault(site, `The contract declares ${quote(name)}. Remove or rename this one.`, 'material-contract');
  }
  const entry = declared(entryName, program);
  const types = entry?.kind === 'fn' ? [...entry.params.map(({ name }) => name.typeRef), entry.returnType] : [];
  const names = types.map((type) => type && program.typeOf(type)).map((type) => type?.kind === 'struct' && type.name);
  if (names.join() === 'CloudPoint,CloudSample') return;
  // A function of the wrong name is the likeliest place for the fault.
  const meant = entry ?? program.declarations.findLast(({ kind }) => kind === 'fn');
  fault((meant && nameOf(meant)) ?? start, `A material must declare ${signature}.`, 'material-contract');
}

export function altitudesOf(program: Program, fault: Fault): Vec2 | undefined {
  const declaration = declared('CLOUD_ALTITUDES', program);
  if (!declaration) return undefined;
  const [bottom = NaN, top = NaN, ...others] = numbersOf(declaration, program);
  if (others.length === 0 && bottom >= 0 && top >= bottom + 1 && top <= limits.materialAltitude) return [bottom, top];
  const form = `const CLOUD_ALTITUDES = vec2f(bottom, top); in metres, rising, from 0 to ${limits.materialAltitude}`;
  fault(declaration, `Write ${form}.`, 'material-contract');
  return undefined;
}
