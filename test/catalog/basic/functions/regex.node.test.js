import assert from 'node:assert/strict';
import {test} from 'node:test';
import * as fc from 'fast-check';
import {matches} from '../../../../catalog/basic/functions/regex/match.ts';

const found = (pattern, value) => matches(pattern, value, () => {});

/** The steps that a search takes, once its pattern is compiled. */
function stepsFor(pattern, value) {
  let steps = 0;
  found(pattern, '');
  matches(pattern, value, (more) => (steps += more));
  return steps;
}

test('agrees with the native engine on random patterns', async () => {
  const character = fc.constantFrom(
    ...String.raw`a b 1 é 😀 . \. \d \W \s \n [ab] [^a] [a-c1] [\w-] [^] [] \p{L} \P{Ll} \x61 \u{1F600} \uD83D\uDE00`.split(
      ' ',
    ),
  );
  const count = fc.constantFrom('', '', '', '*', '+', '?', '*?', '+?', '{2}', '{0}', '{1,}', '{0,2}', '{1,3}?');
  const {choice} = fc.letrec((tie) => ({
    choice: fc
      .array(fc.array(tie('term'), {maxLength: 3}), {minLength: 1, maxLength: 2})
      .map((options) => options.map((terms) => terms.join('')).join('|')),
    term: fc.oneof(
      {maxDepth: 3},
      {weight: 4, arbitrary: fc.tuple(character, count).map((parts) => parts.join(''))},
      fc.constantFrom('^', '$', '\\b'),
      fc.tuple(fc.constantFrom('(', '(?:'), tie('choice'), count).map(([open, inner, n]) => `${open}${inner})${n}`),
      fc.tuple(fc.constantFrom('(?=', '(?!', '(?<=', '(?<!'), tie('choice')).map(([open, inner]) => `${open}${inner})`),
    ),
  }));
  const value = fc.string({unit: fc.constantFrom(...'aab1 .é😀\n'), maxLength: 6});
  // Left to search by itself, V8 also tries between the halves of a surrogate pair, which the standard does not.
  const native = (pattern, text) => new RegExp(`^[^]*?(?:${pattern})`, 'u').test(text);
  await fc.assert(
    fc.property(choice, value, (pattern, text) => {
      for (const each of [pattern, `^(?:${pattern})$`]) assert.equal(found(each, text), native(each, text), each);
    }),
    {seed: 1, numRuns: 4000},
  );
});

test('reads patterns as models write them', () => {
  const cases = [
    [String.raw`^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?!.*\s).{8,}$`, 'Sesame123', 'sesame123'],
    [String.raw`^[\w-.]+\@([\w-]+\.)+[\w-]{2,4}$`, 'a-b.c@mail.example.org', 'a,b@example.org'],
    [String.raw`^[.-\w]+$`, 'a-b.c', 'a/b'],
    [String.raw`^\d{3}\-\d{4}\_x\ y$`, '555-1234_x y', '555 1234_x y'],
    [String.raw`^[\\w-z]$`, 'x', '-'],
    [String.raw`^(?<year>\d{4})-(?P<month>\d\d)$`, '2027-01', '2027-1'],
    [String.raw`^[\p{L} '-]+$`, "Zoë O'Neil", 'R2D2'],
    [String.raw`(?i)^[a-z]+$`, 'ABC', 'AB1'],
    [String.raw`\A\d{,2}\z`, '12', '123'],
    [String.raw`^{\w+}]$`, '{a}]', 'a'],
    [String.raw`(?<!\$)\b\d+`, 'x 12', '$12'],
    [String.raw`a\Bb`, 'ab', 'a b'],
    ['^.{1,65535}$', 'short', ''],
  ];
  for (const [pattern, good, bad] of cases)
    assert.deepEqual([found(pattern, good), found(pattern, bad)], [true, false]);
});

test('work is linear in the value where backtracking is not', () => {
  for (const pattern of [
    '^([A-Za-z]+ ?)+$',
    '^.*a.*a.*a.*a.*b$',
    '(a|aa)*b',
    '(a*)*b',
    '(?=(?=.*a).*b)',
    '(?<=b.*)a',
  ]) {
    assert.equal(found(pattern, `${'a'.repeat(5000)}!`), false);
    const [small, large] = [500, 5000].map((length) => stepsFor(pattern, `${'a'.repeat(length)}!`));
    assert.ok(small >= 500 && large <= small * 10.5, `${pattern}: ${small} steps, then ${large}`);
  }
});

test('a long value or a long chain of empty steps does not overflow the stack', () => {
  assert.equal(found('^(?:a|b)*$', 'ab'.repeat(100_000)), true);
  assert.equal(found('^(?:a?){20000}$', 'aa'), true);
});

test('stops when the budget does, and works again afterwards', () => {
  let left = 1000;
  const spend = (steps) => assert.ok((left -= steps) > 0, 'spent');
  assert.throws(() => matches('a+b', 'a'.repeat(10_000), spend), /spent/);
  assert.equal(found('a+b', 'aab'), true);
});

test('names what it cannot take, and never the value', () => {
  const cases = [
    ['(a{1000}){1000}', /limit of 200000 states/],
    ['(){99999999999}', /limit of 200000 states/],
    [`(a{${'9'.repeat(400)}}){${'9'.repeat(400)}}`, /limit of 200000 states/],
    ['('.repeat(5000), /limit of 100 nested groups/],
    ['a'.repeat(10_001), /limit of 10000 characters/],
    [String.raw`(a)\1`, /backreference/],
    ['(?>a)', /"\(\?>"/],
    ['[[:alpha:]]+', /:alpha:/],
    ['a++', /"\+"/],
    ['[z-a]', /\[z-a\]/],
    ['[a', /has "\[a"/],
    ['a\\', /has "\\\\"/],
    ['(a', /unclosed/],
    ['a)', /unmatched/],
    ['a{3,2}', /out of order/],
  ];
  for (const [pattern, cause] of cases) {
    assert.throws(
      () => found(pattern, 'secret'),
      ({code, message}) => code === 'EXPRESSION_ERROR' && cause.test(message) && !message.includes('secret'),
      pattern.slice(0, 40),
    );
  }
});
