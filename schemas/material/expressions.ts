/**
 * Checks the types of expressions. The parser's library works them out, and answers `unknown` where WGSL has no rule.
 * An expression with an unknown part is never at fault, so that each fault is reported once, where it starts.
 */
import {
  commonType,
  convertible,
  elemScalar,
  isIntegerScalar,
  stdFn,
  stdType,
  u32Type,
  type BinaryExpression,
  type ComponentExpression,
  type ComponentMemberExpression,
  type ExpressionElem,
  type FunctionCallExpression,
  type Type,
} from 'wesl/core';
import { count, quote } from '../wording';
import { slipAdvice } from './names';
import { calleeOf, spelled, type Fault, type Node, type Program } from './program';

export const isKnown = ({ kind }: Type): boolean => kind !== 'unknown';
const pointee = (type: Type): Type => (type.kind === 'ptr' ? type.elem : type);
const widthOf = (type: Type): number => (type.kind === 'vector' ? type.size : type.kind === 'scalar' ? 1 : NaN);
const isBool = (type: Type): boolean => elemScalar(type)?.scalar === 'bool';

export function isInteger(type: Type): boolean {
  const scalar = elemScalar(type);
  return scalar !== undefined && isIntegerScalar(scalar);
}

/** Reports an expression that does not convert to the type that its place needs. */
export function expectType(value: ExpressionElem, wanted: Type, program: Program, fault: Fault): void {
  const found = program.typeOf(value);
  if (!convertible(found, wanted)) fault(value, `This is ${spelled(found)}, where ${spelled(wanted)} is needed.`);
}

export function checkExpression(node: Node, program: Program, fault: Fault): void {
  switch (node.kind) {
    case 'binary-expression': {
      checkGrouping(node, fault);
      const [left, right] = [program.typeOf(node.left), program.typeOf(node.right)];
      return checkOperator(node, node.operator.value, left, right, fault);
    }
    case 'unary-expression': {
      const type = program.typeOf(node.expression);
      const isSigned = !Number.isNaN(widthOf(type)) && !isBool(type) && elemScalar(type)?.scalar !== 'u32';
      const fits = { '!': isBool(type), '~': isInteger(type), '-': isSigned, '*': type.kind === 'ptr', '&': true };
      if (isKnown(type) && !fits[node.operator.value])
        fault(node, `"${node.operator.value}" does not take ${spelled(type)}.`);
      return;
    }
    case 'component-member-expression':
      return checkMember(node, program, fault);
    case 'component-expression':
      return checkIndex(node, program, fault);
    case 'call-expression':
      return checkCall(node, program, fault);
  }
}

/** Operators on bits have no precedence, as they do in C. */
function checkGrouping(node: BinaryExpression, fault: Fault): void {
  const outer = node.operator.value;
  for (const part of [node.left, node.right]) {
    if (part.kind !== 'binary-expression') continue;
    const inner = part.operator.value;
    const isOnBits = (operator: string): boolean => ['&', '|', '^'].includes(operator);
    if (['<<', '>>'].includes(outer) || (inner !== outer && (isOnBits(inner) || isOnBits(outer))))
      fault(node, `WGSL needs brackets to mix "${inner}" and "${outer}".`);
  }
}

export function checkOperator(at: Node, operator: string, left: Type, right: Type, fault: Fault): void {
  if (isKnown(left) && isKnown(right) && !operatorTakes(operator, left, right))
    fault(at, `"${operator}" does not take ${spelled(left)} and ${spelled(right)}.`);
}

function operatorTakes(operator: string, left: Type, right: Type): boolean {
  const [first, second] = [elemScalar(left), elemScalar(right)];
  if (!first || !second) return false;
  const isSameWidth = widthOf(left) === widthOf(right);
  if (['<<', '>>'].includes(operator)) return isSameWidth && isInteger(left) && convertible(second, u32Type);
  const common = commonType(first, second);
  if (!common) return false;
  if (['&&', '||'].includes(operator)) return isBool(common) && widthOf(left) + widthOf(right) === 2;
  if (['&', '|', '^'].includes(operator)) return isSameWidth && (isInteger(common) || isBool(common));
  if (['==', '!='].includes(operator)) return isSameWidth;
  if (isBool(common)) return false;
  if (/[<>]/.test(operator)) return isSameWidth;
  if (left.kind !== 'matrix' && right.kind !== 'matrix')
    return isSameWidth || left.kind === 'scalar' || right.kind === 'scalar';
  if (operator !== '*') return ['+', '-'].includes(operator) && commonType(left, right) !== undefined;
  if (left.kind === 'scalar' || right.kind === 'scalar') return true;
  return (
    (left.kind === 'matrix' ? left.cols : widthOf(left)) === (right.kind === 'matrix' ? right.rows : widthOf(right))
  );
}

function checkMember({ base, access }: ComponentMemberExpression, program: Program, fault: Fault): void {
  const type = pointee(program.typeOf(base));
  const { name } = access;
  const members = type.kind === 'struct' ? type.members.map((member) => member.name) : [];
  const isSwizzle = (letters: string): boolean =>
    type.kind === 'vector' && new RegExp(`^[${letters.slice(0, type.size)}]{1,4}$`).test(name);
  if (isKnown(type) && !members.includes(name) && !isSwizzle('xyzw') && !isSwizzle('rgba'))
    fault(access, `${spelled(type)} has no ${quote(name)}.${slipAdvice(name, members)}`);
}

function checkIndex(node: ComponentExpression, program: Program, fault: Fault): void {
  const [type, index] = [pointee(program.typeOf(node.base)), program.typeOf(node.access)];
  if (!['array', 'vector', 'matrix', 'unknown'].includes(type.kind)) fault(node, `${spelled(type)} takes no index.`);
  else if (isKnown(index) && !(index.kind === 'scalar' && isInteger(index)))
    fault(node.access, `An index is i32 or u32, and this is ${spelled(index)}.`);
}

function checkCall(call: FunctionCallExpression, program: Program, fault: Fault): void {
  const name = calleeOf(call).originalName;
  const callee = program.declarationOf(calleeOf(call));
  const given = call.arguments.map((argument) => program.typeOf(argument));
  const result = program.typeOf(call);
  const expectAll = (wanted: Type[]): void => {
    if (wanted.length !== given.length)
      return fault(call, `${quote(name)} takes ${count(wanted.length, 'argument')}, and has ${given.length}.`);
    call.arguments.forEach((argument, index) => expectType(argument, wanted[index] as Type, program, fault));
  };
  if (callee?.kind === 'fn')
    return expectAll(callee.params.flatMap(({ name: { typeRef } }) => (typeRef ? program.typeOf(typeRef) : [])));
  if (callee && callee.kind !== 'struct' && callee.kind !== 'alias')
    return fault(call, `${quote(name)} is a value here, and cannot be called.`);

  const isConstructor = callee !== undefined || stdType(name);
  if (isConstructor && given.length === 0) return;
  if (isConstructor && result.kind === 'struct') return expectAll(result.members.map(({ type }) => type));
  if (isConstructor && result.kind === 'array' && result.count === given.length)
    return expectAll(given.map(() => result.elem));
  const isSound = isConstructor ? constructs(result, given) : isKnown(result) || !stdFn(name);
  if (!isSound && given.every(isKnown)) fault(call, `${quote(name)} does not take (${given.map(spelled).join(', ')}).`);
}

function constructs(result: Type, given: Type[]): boolean {
  const [first] = given as [Type];
  const width = given.reduce((sum, type) => sum + widthOf(type), 0);
  const target = elemScalar(result);
  const isConvertible = given.every((type) => {
    const scalar = elemScalar(type);
    return scalar && target && convertible(scalar, target);
  });
  switch (result.kind) {
    case 'scalar':
      return width === 1;
    case 'vector':
      if (given.length === 1 && first.kind === 'vector') return width === result.size;
      return isConvertible && (width === 1 || width === result.size);
    case 'matrix':
      if (given.length === 1)
        return first.kind === 'matrix' && first.cols === result.cols && first.rows === result.rows;
      return isConvertible && width === result.cols * result.rows && [result.cols, width].includes(given.length);
    case 'array':
      return result.count === undefined && given.every((type) => convertible(type, result.elem));
    default:
      return false;
  }
}
