import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {after, describe, it} from 'node:test';
import {pathToFileURL} from 'node:url';
import {runInNewContext} from 'node:vm';
import {defineCatalog, Session} from '../../dist/esm/core.js';
import {create, jsonl, text, update} from '../support/messages.js';

const command = resolve(JSON.parse(readFileSync('package.json', 'utf8')).bin['a2ui-surface']);
const cwd = mkdtempSync(join(tmpdir(), 'a2ui-command-'));
after(() => rmSync(cwd, {recursive: true}));

function run(line, input = '') {
  const {status, stdout, stderr} = spawnSync(process.execPath, [command, ...line.split(' ')], {cwd, input});
  return {status, output: `${stdout}${stderr}`};
}

function expect(line, input, status, output) {
  const result = run(line, input);
  assert.match(result.output, output);
  assert.equal(result.status, status);
}

const badge = {type: 'object', properties: {label: {type: 'string'}}};
writeFileSync(join(cwd, 'shop.json'), `\ufeff${JSON.stringify({catalogId: 'shop', components: {Badge: badge}})}`);
const shop = (label) => [create({catalogId: 'shop'}), update([{id: 'root', component: 'Badge', label}])];
const faulty = [create(), update([text('root', 'Hi', {variant: 'huge'})])];

describe('the command', () => {
  it('explains itself', () => {
    assert.match(readFileSync(command, 'utf8'), /^#!\/usr\/bin\/env node\n/);
    expect('--help', '', 0, /^Usage:/);
    expect('constructor', '', 2, /no command "constructor"/);
    expect('validate nowhere.jsonl', '', 2, /^a2ui-surface: nowhere.jsonl: ENOENT/);
  });

  it('prints the line, pointer and cause of each error', () => {
    const lines =
      /^stdin:2:126: VALIDATION_FAILED surface "main" \/components\/0\/variant: .*h1.*\nstdin:3:1: INVALID_JSON/;
    expect('validate', `${jsonl(faulty)}{"a":\n${jsonl([update([text('root', 'Hi')])])}`, 1, lines);
  });

  it('takes further ids for the basic catalog', () => {
    const stream = jsonl([create({catalogId: 'house'}), update([text('root', 'Hi')])]);
    expect('validate', stream, 1, /^stdin:1:67: CATALOG_NOT_FOUND/);
    expect('validate --catalog-id house', stream, 0, /valid/);
  });

  it('checks against a catalog file', () => {
    expect('validate --catalog shop.json', jsonl(shop('New')), 0, /valid/);
    expect('validate --catalog shop.json', jsonl(shop(5)), 1, /\/components\/0\/label/);
  });

  it('knows the extras, and a catalog that extends the basic one', () => {
    const card = (catalogId, component) =>
      jsonl([
        create({catalogId}),
        update([
          {id: 'root', component: 'Card', child: 'a'},
          {id: 'a', component},
        ]),
      ]);
    expect('validate --catalog shop.json', card('shop', 'Badge'), 1, /"Card"/);
    expect('validate --catalog shop.json --extend-basic', card('shop', 'Badge'), 0, /valid/);
    expect('validate --catalog extras', card('a2ui-surface/extras', 'Progress'), 0, /valid/);
    expect('prompt --catalog shop.json --extend-basic', '', 0, /^(?=[^]*- Badge\()(?=[^]*- Card\()/);
  });

  it('passes what the element draws without an error', () => {
    const messages = [create(), update([text('root', 'root = x <a2ui> y')])];
    const events = messages.map(
      (message) => `event: ping\ndata: 1\n\ndata: ${JSON.stringify(message)}\n\ndata: {}\n\n`,
    );
    for (const input of [
      events.join(''),
      `\`\`\`json\n${jsonl(messages)}\`\`\`\n`,
      'main = Column([a])\na = Text("x")\n',
      '[A link](x)\n<a2ui>\nroot = Text("x")\n</a2ui>',
      `surface("s", "${messages[0].createSurface.catalogId}")\nroot = Text("x", "h1")`,
    ])
      expect('validate', input, 0, /valid/);
  });

  it('reads server-sent events and Express, and does not pass an empty file', () => {
    const events = faulty.map((message) => `event: a2ui\ndata: ${JSON.stringify(message)}\n\n`).join('');
    expect('validate', events, 1, /^stdin:5:132: VALIDATION_FAILED/);
    expect('validate', 'root = Card(a)\na = Text("Hi")\n', 0, /valid/);
    expect('validate', 'root = Card(a)\na = Txt("Hi")\n\n', 1, /^stdin:2:5: .*Txt/);
    expect('validate', '\n', 1, /no message/);
  });

  it('does not pass prose, or UI that gives nothing', () => {
    expect(
      'validate',
      'Here:\n```json\n[{"id": "root", "component": "Text"}]\n```',
      1,
      /^stdin:3:17: .*looks like A2UI/,
    );
    expect('validate --format express', jsonl(shop('New')), 1, /^stdin:1:20: .*in JSON, but the format is Express/);
    expect('validate', 'x = 5 is the answer (I think)', 1, /no message/);
    expect('validate', 'Here:\n```\nroot = Text("Hi")\n```\nEnjoy', 0, /valid, 1 surface/);
  });

  it('names the encoding of a file that is not UTF-8', () => {
    for (const mark of ['', '\ufeff']) {
      expect('validate', Buffer.from(mark + jsonl(faulty), 'utf16le'), 2, /is UTF-16.* Save it as UTF-8/);
    }
    expect('validate', Buffer.from('root = Text("Café")', 'latin1'), 2, /not UTF-8/);
  });

  it('takes calls of the extras in v0.9 too', () => {
    expect('validate --catalog extras --format express-0.9', 'root = Progress(sum($/a, ["b"]))', 0, /valid/);
  });

  it('writes the types of a catalog', () => {
    expect('types shop.json', '', 0, /^(?=[^]*Badge)(?![^]*Card)/);
    expect('types shop.json --extend-basic -o out/shop.ts', '', 0, /^$/);
    assert.match(readFileSync(join(cwd, 'out/shop.ts'), 'utf8'), /^(?=[^]*Badge)(?=[^]*Card)/);
  });

  it('compiles a catalog to a script that needs no eval, and to a module', async () => {
    const A2UI = {compiledCatalogs: {}};
    runInNewContext(run('compile shop.json').output, {A2UI}, {contextCodeGeneration: {strings: false}});
    expect('compile shop.json -o out/shop.mjs', '', 0, /^$/);
    for (const schema of [A2UI.compiledCatalogs.shop, (await import(pathToFileURL(`${cwd}/out/shop.mjs`))).default]) {
      await defineCatalog({schema});
      const paths = [];
      new Session({onError: ({path}) => paths.push(path)}).push(shop(5));
      assert.deepEqual(paths, ['/components/0/label']);
    }
  });

  it('names the place of a fault in a catalog', () => {
    const bad = {catalogId: 'bad', components: {Badge: {type: 'object', properties: {label: {type: 'text'}}}}};
    expect('compile -', JSON.stringify(bad), 2, /\/components\/Badge\/properties\/label/);
  });

  it('writes the prompt and the skills', () => {
    expect('prompt --format json --catalog shop.json', '', 0, /<a2ui-json>[^]*Badge/);
    expect('skills skills --catalog basic --catalog shop.json', '', 0, /a2ui-core[^]*a2ui-basic[^]*a2ui-shop/);
    assert.match(readFileSync(join(cwd, 'skills/a2ui-shop/SKILL.md'), 'utf8'), /Badge/);
  });
});
