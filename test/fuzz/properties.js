// What must hold for every stream. The suite runs these briefly with a fixed seed, and `npm run fuzz` at length.
import {expect} from 'chai';
import * as fc from 'fast-check';
import {jsonl} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {mutatedStream, stream} from './arbitraries.js';
import {editsStayWithTheirRecords} from './edits.js';

/** The DOM as text, without what may differ by chance: generated ids, comments and the order of attributes. */
function outline(node) {
  if (node instanceof Text) return node.data;
  if (node instanceof Comment) return '';
  const attributes = [...node.attributes]
    .filter(({value, name}) => value || !/^(class|style)$/.test(name))
    .map(({name, value}) => ` ${name}="${value.replace(/a2ui-\d+/g, 'id')}"`);
  const state = 'checked' in node || node instanceof HTMLTextAreaElement ? ` [${node.value} ${node.checked}]` : '';
  return `<${node.localName}${attributes.sort().join('')}${state}>${[...node.childNodes].map(outline).join('')}</>\n`;
}

/** Pushes the inputs one by one, each drawn before the next. */
async function play(inputs, inspect = () => {}) {
  const view = await mount(undefined, {}, {limits: {errors: Infinity, instances: 20_000}});
  for (const input of inputs) await view.push(input);
  await view.end();
  await inspect(view);
  const result = {dom: outline(view.$('.surfaces')), data: view.element.getData('main'), errors: view.errors};
  view.element.remove();
  return result;
}

/** Compares from the first difference, which is where a report of it should start. */
function expectSame(actual, expected) {
  let at = 0;
  while (at < actual.length && actual[at] === expected[at]) at++;
  const around = (text) => text.slice(Math.max(0, at - 150), at + 150);
  expect(actual === expected, `\n${around(actual)}\nshould be\n${around(expected)}`).to.equal(true);
}

const fits = ({errors}) => !errors.some(({code}) => code === 'LIMIT_EXCEEDED');
const ALLOWED =
  /^(a2ui-basic-.+|div|span|p|h[1-6]|ul|ol|li|a|strong|em|s|code|pre|blockquote|br|hr|table|thead|tbody|tr|th|td|button|input|textarea|label|dialog|svg|path|img|video|audio)$/;

export const properties = {
  'no edit lands on another record, or is lost to a write that is no news': editsStayWithTheirRecords,

  'any chunking of a stream gives the same DOM': fc.asyncProperty(
    stream,
    fc.array(fc.nat(), {maxLength: 30, size: 'max'}),
    async (messages, picks) => {
      const text = jsonl(messages);
      const cuts = [0, ...picks.map((pick) => pick % text.length).sort((a, b) => a - b), text.length];
      const whole = await play([text]);
      const pieces = await play(cuts.slice(1).map((cut, index) => text.slice(cuts[index], cut)));
      fc.pre(fits(whole) && fits(pieces));
      expectSame(pieces.dom, whole.dom);
      expect(pieces.data).to.eql(whole.data);
    },
  ),

  'incremental updates give the same DOM as drawing the final state afresh': fc.asyncProperty(
    stream,
    async (messages) => {
      const [afresh, stepwise] = [await play([messages]), await play(messages)];
      fc.pre(fits(afresh) && fits(stepwise));
      expectSame(stepwise.dom, afresh.dom);
    },
  ),

  'mutated messages never throw, report an internal fault or make an element outside the catalog': fc.asyncProperty(
    mutatedStream,
    fc.boolean(),
    (messages, asText) =>
      play(asText ? [jsonl(messages)] : messages, async (view) => {
        for (const control of view.$$('button, input')) control.click();
        for (const input of view.$$('input[type=text], textarea')) await view.fill(input, 'typed');
        await view.push([...messages.slice(1), ...view.element.snapshot()]);
        for (const node of view.$$('*')) {
          expect(node.localName).to.match(ALLOWED);
          expect(node.getAttributeNames().join(' ')).not.to.match(/\bon/);
        }
        const internal =
          /Cannot (read|set|convert|use|destructure)|not a function\b(?! of)|not iterable|is undefined|call stack|Failed to execute/;
        for (const {message} of view.errors) expect(message).not.to.match(internal);
        expect(Object.keys(Object.prototype)).to.eql([]);
      }).then(() => true),
  ),
};
