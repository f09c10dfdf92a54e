import assert from 'node:assert/strict';
import {test} from 'node:test';
import {encode} from 'gpt-tokenizer';
import {basicCatalog, buildPrompt, buildSkills, extrasCatalog, parseReply} from '../../src/agent/index.ts';
import {Session} from '../../src/core.ts';
import {BASIC, button, column, create, field, surface, text, update} from '../support/messages.js';

const shop = {
  catalogId: 'https://shop.example/catalogs/shop/catalog.json',
  instructions: 'Keep badges short.',
  components: {Badge: {description: 'A small label.', properties: {label: {type: 'string'}}, required: ['label']}},
};
const login = surface(
  [
    column('root', ['pin-field', 'go']),
    field('pin-field', 'PIN', '/pin', {variant: 'obscured'}),
    ...button('go', 'Go'),
  ],
  {pin: ''},
);
const badge = [
  create({catalogId: shop.catalogId}, '1.0'),
  update([{id: 'root', component: 'Badge', label: 'New'}], '1.0'),
];
const supports = (version, ids, more) => ({[version]: {supportedCatalogIds: ids, ...more}});

test('the prompt has the signatures of its version', () => {
  assert.match(buildPrompt(), /TextField\(label: string\$, value: string\$, placeholder\?/);
  assert.match(buildPrompt({format: 'express-0.9'}), /TextField\(label: string\$, value\?: string\$, variant\?/);
  assert.match(buildPrompt({format: 'json'}), /<a2ui-json>[^]*"@path"[^]*formatCurrency\(value/);
  assert.doesNotMatch(buildPrompt({format: 'json', version: 'v0.9'}), /@path|@call/);
});

for (const options of [
  {format: 'express'},
  {format: 'express-0.9'},
  {format: 'json'},
  {format: 'json', version: 'v0.9'},
]) {
  test(`one example serves as a valid reply for ${JSON.stringify(options)}`, async () => {
    const prompt = buildPrompt({
      ...options,
      examples: [{description: 'A login:', messages: JSON.parse(JSON.stringify(login))}],
    });
    const {messages, errors, prose} = await parseReply(prompt.split('## Examples\n\n')[1], options);
    assert.deepEqual([errors, prose.trim()], [[], 'A login:']);
    assert.match(JSON.stringify(messages), /"variant":"obscured"/);
  });
}

test('Express with all the extras takes at most 3,500 tokens', (t) => {
  for (const format of ['express', 'express-0.9']) {
    for (const catalogs of [[extrasCatalog], [basicCatalog, extrasCatalog]]) {
      const prompt = buildPrompt({format, catalogs});
      const {components, functions} = extrasCatalog.schema(format === 'express' ? '1.0' : '0.9');
      for (const name of Object.keys({...components, ...functions}))
        assert.equal(prompt.split(`\n- ${name}(`).length, 2);
      t.diagnostic(`${format}: ${encode(prompt).length} tokens`);
      assert.ok(encode(prompt).length <= 3500);
    }
  }
});

test('both formats teach checks, new surfaces, userMessage and small writes', () => {
  for (const format of ['express', 'json']) {
    const prompt = buildPrompt({format});
    assert.match(prompt, /holds the submit button: a Button with variant "primary"/);
    assert.match(prompt, /new card needs a new surface id/);
    assert.match(prompt, /only the components and the data paths that change/);
    assert.match(prompt, /userMessage/);
    assert.match(prompt, /Icon\(name: "accountCircle"\|/);
  }
  assert.doesNotMatch(buildPrompt({format: 'express-0.9'}), /userMessage/);
  assert.doesNotMatch(buildPrompt({catalogs: [shop]}), /primary/);
});

test('a bad example is refused with its number and cause', () => {
  const bad = surface([text('root', 'a', {variant: 'loud'})]);
  assert.throws(() => buildPrompt({examples: [login, bad]}), /Example 2 is not valid: Text's variant/);
  const misnamed = [create({surfaceId: 'MAIN'}), update([text('root', 'a')])];
  assert.throws(() => buildPrompt({examples: [misnamed]}), /creates the surface "MAIN", but gives it no root/);
});

test('capabilities narrow the catalogs and the examples', () => {
  const options = {catalogs: [basicCatalog, shop], examples: [login, badge]};
  assert.match(buildPrompt(options), /A small label[^]*Keep badges short[^]*Badge\("New"\)/);
  const narrowed = buildPrompt({...options, capabilities: new Session().capabilities()});
  assert.doesNotMatch(narrowed, /Badge/);
  assert.match(narrowed, /"PIN"/);
  assert.doesNotMatch(buildPrompt({...options, capabilities: supports('1.0', [shop.catalogId])}), /TextField|PIN/);
  assert.throws(() => buildPrompt({capabilities: supports('1.0', ['other'])}), /no catalog that the renderer supports/);
});

test('capabilities choose the version, and the spelling of the id', async () => {
  const id = 'https://a2ui.org/specification/v0_9/basic_catalog.json';
  const {messages} = await parseReply('root = Text("a", "h1")', {
    capabilities: {a2uiClientCapabilities: supports('v0.9', [id])},
  });
  assert.deepEqual(messages[0], {version: 'v0.9', createSurface: {surfaceId: 'default_surface', catalogId: id}});
});

test('inline catalogs are used only when accepted', () => {
  const capabilities = supports('1.0', [BASIC['1.0']], {inlineCatalogs: [shop]});
  assert.doesNotMatch(buildPrompt({capabilities}), /Badge/);
  assert.match(buildPrompt({capabilities, acceptsInlineCatalogs: true}), /Badge\(label: string\)/);
});

test('a format of your own teaches itself', () => {
  const format = {read() {}, prompt: (context) => Object.keys(context.catalogs('1.0')[0].components).join()};
  assert.equal(buildPrompt({format, catalogs: [shop]}), 'Badge');
  assert.throws(() => buildPrompt({format: 'yaml'}), /Unknown format "yaml"/);
});

test('there is a core skill, and one for each catalog with its examples', () => {
  const skills = buildSkills({
    catalogs: [basicCatalog, shop, {...shop, catalogId: '../shop'}],
    examples: [login, badge],
  });
  const names = ['a2ui-core', 'a2ui-basic', 'a2ui-shop', 'a2ui-shop-2'];
  assert.deepEqual(
    Object.keys(skills),
    names.map((name) => `${name}/SKILL.md`),
  );
  for (const name of names)
    assert.match(skills[`${name}/SKILL.md`], new RegExp(`^---\nname: ${name}\ndescription: ".+"\n---\n`));
  assert.doesNotMatch(skills['a2ui-core/SKILL.md'], /TextField/);
  assert.match(skills['a2ui-basic/SKILL.md'], /"PIN"/);
  assert.match(skills['a2ui-shop/SKILL.md'], /Badge\("New"\)/);
});
