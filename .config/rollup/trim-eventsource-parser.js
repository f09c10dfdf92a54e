// What src/transport/read.ts never uses of eventsource-parser.
import {trim} from './trim.js';

const edits = [
  // Of its errors, only the type of the one for an overflow is looked at.
  ['NewExpression', /new ParseError\(.*("max-buffer-size-exceeded")/, '{type: $1}'],
  ['CallExpression', /onError\( new ParseError\( ?`(Invalid|Unknown)/, '0'],
  // It is always given a size limit, never asked for comments or a last line, and reset as soon as it overflows.
  ['BinaryExpression', /maxBufferSize === void 0$/, 'false'],
  ['BinaryExpression', /maxBufferSize !== void 0$/, 'true'],
  ['IfStatement', /if \((typeof config|terminated\) throw|options\.consume|firstCharCode === 58)/],
  // Short cuts that give the same result as the general case. They pay on chunks of many lines, and ours have one.
  ['IfStatement', /if \((chunk\.indexOf\("\\r"\) === -1\)|is(Data|Event)Prefix|firstCharCode === 105)/],
  ['VariableDeclaration', /const firstCharCode =/],
  // It is given decoded text, so no bytes of a BOM, and no CR.
  ['LogicalExpression', /isFirstChunk && \(/, '0'],
  ['BinaryExpression', /chunk\.indexOf\("\\r"\) === -1$/, 'true'],
  ['VariableDeclaration', /const crIndex =/, 'const lineEnd = chunk.indexOf("\\n", searchIndex);'],
  ['VariableDeclaration', /let lineEnd =/],
  ['IfStatement', /if \(crIndex/, 'if (lineEnd < 0) break;'],
  ['LogicalExpression', /chunk\.charCodeAt\(searchIndex - 1\) === CR/, '0'],
];

export const trimEventsourceParser = () => trim('eventsource-parser', {edits});
