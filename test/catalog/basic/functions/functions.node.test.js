import assert from 'node:assert/strict';
import {test} from 'node:test';
import {functions} from '../../../../catalog/basic/functions/index.ts';
import * as matcher from '../../../../catalog/basic/functions/regex/match.ts';

const call = (name, args, context) =>
  functions[name](args, {locale: 'en-US', spend() {}, use: () => matcher, ...context});

/** Each case is the arguments, the result and perhaps a locale. Which kind of space `Intl` picks does not matter. */
function check(name, cases) {
  for (const [args, expected, locale = 'en-US'] of cases) {
    const result = call(name, args, {locale});
    const plain = typeof result === 'string' ? result.replace(/\s/g, ' ') : result;
    assert.equal(plain, expected, `${name}(${JSON.stringify(args)})`);
  }
}

const each = (values, expected, more) => values.map((value) => [{value, ...more}, expected]);

test('required fails only on what is empty, absent or unticked', () => {
  check('required', [...each([undefined, null, '', [], false], false), ...each([true, 0, ' ', [0], {}], true)]);
});

test('length and numeric have inclusive bounds', () => {
  const bounds = {min: 2, max: 3};
  check('length', [...each(['ab', 'abc', '😀'], true, bounds), ...each(['a', 'abcd', undefined], false, bounds)]);
  check('length', each([undefined, ''], true, {max: 0}));
  check('numeric', [...each([2, 3], true, bounds), ...each([1.9, 3.1], false, bounds), [{max: 0}, false]]);
});

test('email and regex judge an absent value as an empty one', () => {
  check('email', each(['a.b+c@mail.example.org', 'A@B.CO'], true));
  check('email', each([undefined, '', 'a@b', 'a@b.c', 'a b@c.de', 'é@c.de', 'a@b.co\n'], false));
  check('regex', [...each(['x12', undefined], true, {pattern: '\\d\\d|^$'}), [{pattern: 'undefined'}, false]]);
});

test('and, or and not coerce as the protocol does', () => {
  check('and', [
    [{values: [true, 'TRUE', 1, {valid: true}]}, true],
    [{values: [true, 'yes']}, false],
    [{}, false],
  ]);
  check('or', [
    [{values: [undefined, 2]}, true],
    [{values: [0, {valid: false}]}, false],
  ]);
  check('not', [...each([undefined, false], true), [{value: true}, false]]);
});

test('formatNumber follows the locale and survives absurd options', () => {
  check('formatNumber', [
    [{value: 1234.5678}, '1,234.568'],
    [{value: 1234.5, decimals: 2, grouping: false}, '1234.50'],
    [{value: 1234.5, decimals: 0}, '1,235'],
    [{value: 1234.5}, '1.234,5', 'de_DE'],
    [{value: 1234.5}, '1,234.5', 'not a locale'],
    [{value: 1234.5}, '1,234.5', ''],
    [{value: 1.25, decimals: -3}, '1'],
    [{value: 1.25, decimals: 1.9}, '1.3'],
    [{value: 1, decimals: 1e9}, `1.${'0'.repeat(20)}`],
    [{}, ''],
  ]);
});

test('formatCurrency prints a malformed code in place of the symbol', () => {
  check('formatCurrency', [
    [{value: 1234.5, currency: 'usd'}, '$1,234.50'],
    [{value: 5, currency: 'JPY'}, '¥5'],
    [{value: 5, currency: 'EUR', decimals: 0}, '5 €', 'fr'],
    [{value: -5, currency: '$'}, '-$5.00'],
    [{value: 5, currency: 'credits'}, 'credits 5.00'],
    [{value: 5}, '5,00', 'de'],
    [{currency: 'USD'}, ''],
  ]);
});

test('amounts may be written as people write them, and zero has no sign', () => {
  const dollars = (values, expected) => each(values, expected, {currency: 'USD'});
  check('formatCurrency', [
    ...dollars(['1,200.50', '$1,200.50', '1.200,50 €', '1 200,50', "CHF 1'200.50", '1200,5'], '$1,200.50'),
    ...dollars(['-$900', '$-900', '($900)', '−900'], '-$900.00'),
    ...dollars(['1,20,000', '120,000', '１２０，０００'], '$120,000.00'),
    ...dollars([-0.001, -0], '$0.00'),
    ...dollars(['1.200 €', '$1.2M', 'INV-1042', '12-3', '1,2,3', '-$-9', '$', 'soon', null, true], ''),
  ]);
  check('formatNumber', [...each([-0.0001], '0'), ...each(['45%'], '45'), ...each(['0,125'], '0.125')]);
});

test('pluralize prefers exact counts, then the category, then other', () => {
  const forms = {zero: 'none', one: 'one', few: 'few', other: 'other'};
  check('pluralize', [
    [{...forms, value: 0}, 'none'],
    [{...forms, value: 1}, 'one'],
    [{...forms, value: 2}, 'other'],
    [{...forms, value: 2, two: ''}, ''],
    [{...forms, value: 22}, 'few', 'pl'],
    [{...forms, value: 5}, 'other', 'pl'],
    [forms, 'other'],
  ]);
});

test('formatDate fills in each token and keeps words', () => {
  const value = '2027-03-05T14:07:09.25-08:00';
  const cases = [
    ["EEEE, MMMM d, yyyy 'at' h:mm a", 'Friday, March 5, 2027 at 2:07 PM'],
    ['E EEE MMM MM M dd yy', 'Fri Fri Mar 03 3 05 27'],
    ['HH H hh:mm:ss.SSS XXX z', '14 14 02:07:09.250 -08:00 UTC-08:00'],
    ["h 'o''clock' ''yy", "2 o'clock '27"],
    ['MMM d at h:mma', 'Mar 5 at 2:07PM'],
    ['dddd YYYY-MM-DDTHH:mm A', 'Friday 2027-03-05T14:07 PM'],
    ['MMMM Do, yyyy', 'March 5, 2027'],
    ['do MMM', '5 Mar'],
    ['d do MMMM', '5 do março', 'pt'],
    ['ISO', '2027-03-05T22:07:09.250Z'],
    ['d MMMM, LLLL', '5 марта, март', 'ru'],
    ['d de MMMM', '5 de marzo', 'es'],
    ['yyyy年MMMd日', '2027年3月5日', 'ja'],
  ];
  check(
    'formatDate',
    cases.map(([format, ...rest]) => [{value, format}, ...rest]),
  );
});

test('formatDate never moves a date into the viewer’s zone', () => {
  const format = 'EEE d MMM h a';
  const midnights = ['2027-01-01', '2027-01-01T00:00:00Z', '2027-01-01 00:30', '2027-01-01T00:00+1400'];
  check('formatDate', each(midnights, 'Fri 1 Jan 12 AM', {format}));
  check('formatDate', [[{value: '2027-03-14T02:30:00', format}, 'Sun 14 Mar 2 AM']]);
  check(
    'formatDate',
    each([undefined, 2027, '24:30', '2027-02-30', '2027-13-01', '2027-01-01T25:00', 'soon'], '', {format}),
  );
});

test('formatDate reads the other spellings that have one meaning', () => {
  const format = 'yyyy-MM-dd HH:mm';
  const evenings = [
    'March 5, 2027 at 7:07 PM',
    'Friday, Mar. 5th, 2027, 19:07',
    'Fri, 05 Mar 2027 19:07:00 GMT',
    'Fri Mar 05 2027 19:07:00 GMT+0100',
    '2027-03-05T19:07:00+01:00[Europe/Paris]',
  ];
  check('formatDate', each(evenings, '2027-03-05 19:07', {format}));
  check('formatDate', each(['5 March 2027'], '2027-03-05 00:00', {format}));
  check('formatDate', each(['March 2027'], '2027-03-01 00:00', {format}));
  check('formatDate', each(['Room 5, 2027', 'February 30, 2027', 'late March 2027', '03/05/2027'], '', {format}));
});

test('formatDate takes a time alone, and an instant in the viewer’s zone', () => {
  check('formatDate', each(['14:30', '14:30:00Z', '2:30 pm'], '2:30 PM', {format: 'h:mm a'}));
  check('formatDate', each(['14:30'], '2:30 PM', {format: 'EEE, MMM d, h:mm a'}));
  const instant = new Date(2027, 2, 5, 23, 30).getTime();
  check('formatDate', each([instant, instant / 1000, `${instant}`], '5 Mar 23:30', {format: 'd MMM HH:mm'}));
  check('formatDate', each([instant], new Date(instant).toISOString(), {format: 'ISO'}));
  check('formatDate', each([1e30], ''));
});

test('capitalize changes the first letter alone', () => {
  check('capitalize', [
    [{value: 'élan vital X'}, 'Élan vital X'],
    [{}, ''],
  ]);
});

test('formatString and openUrl go through the renderer', () => {
  const opened = [];
  assert.equal(call('formatString', {value: 'a'}, {interpolate: (text) => `<${text}>`}), '<a>');
  call('openUrl', {url: 'https://example.org/'}, {openUrl: (url) => opened.push(url)});
  assert.deepEqual(opened, ['https://example.org/']);
});

test('work that grows with the input is counted', () => {
  const long = 'a '.repeat(5000);
  const calls = {
    email: {value: long},
    regex: {value: long, pattern: 'b'},
    formatDate: {value: '2027-01', format: long},
  };
  for (const [name, args] of Object.entries(calls)) {
    let steps = 0;
    call(name, args, {spend: (more) => (steps += more)});
    assert.ok(steps >= long.length, name);
  }
});
