// Notes the type of each clamping call in linked WGSL, as in `max/*vec3f*/(a, b)`. Compilers see only a comment, and
// engine/renderer/gpu/plain-clamps.ts can swap the call for one that SwiftShader runs faster.
import { RecordResolver, bindIdents, parseSrcModule, typeOfExpr, typeToString, visitAst } from 'wesl';

const clamps = new Set(['min', 'max', 'clamp', 'saturate', 'fract']);

export function markClamps(code) {
  const rootAst = parseSrcModule({ modulePath: 'package::linked', debugFilePath: 'linked', src: code });
  const { bindings } = bindIdents({ rootAst, resolver: new RecordResolver({}), accumulateUnbound: true });
  const marks = [];
  for (const declaration of rootAst.moduleElem.decls.filter(({ kind }) => kind === 'fn')) {
    visitAst(declaration, (call) => {
      if (call.kind !== 'call-expression' || !clamps.has(call.function.ident?.originalName)) return;
      const type = typeToString(typeOfExpr(call, { bindings })).replace(/<f32>$/, 'f');
      if (/^(f32|vec\df)$/.test(type)) marks.push({ at: call.function.end, type });
    });
  }
  marks.sort((a, b) => a.at - b.at);
  const marked = marks.map(({ at, type }, index) => `${code.slice(marks[index - 1]?.at ?? 0, at)}/*${type}*/`);
  return marked.join('') + code.slice(marks.at(-1)?.at ?? 0);
}
