import {expect} from 'chai';
import {html, LitElement} from 'lit';
import {BASIC, button, column, field, text, update, write} from '../../support/messages.js';
import {mount} from '../../support/mount.js';
import {brief, common, fn, list, load, object, surfaceOf} from './support.js';

const {A2UI} = window;
before(() => load('a2ui-catalog'));

let count = 0;

/** Defines a catalog with the one component `Own` beside the basic ones, and shows it as the root. */
async function show(properties, Element, root, {data, others = [], attributes, limits, schema} = {}) {
  const tag = `own-${++count}`;
  if (Element) customElements.define(tag, class extends Element {});
  await A2UI.defineCatalog({
    schema: {catalogId: tag, components: {Own: object(properties, schema)}},
    elements: {Own: tag},
    extends: A2UI.basicCatalog,
  });
  const messages = surfaceOf(tag, [{id: 'root', component: 'Own', ...root}, ...others], data);
  const view = await mount(messages, attributes, {limits});
  return Object.assign(view, {tag, node: view.$(tag)});
}

const labelled = {label: common('DynamicString')};

class Setter extends HTMLElement {
  set label(value) {
    this.textContent = `[${value}]`;
  }
}

class Slotted extends HTMLElement {
  constructor() {
    super();
    const slot = (name) => Object.assign(document.createElement('slot'), {name});
    this.attachShadow({mode: 'open'}).append(slot('header'), slot(''));
  }
}

describe("a page's own element", () => {
  it('gets resolved values as properties, and only those that change', async () => {
    const sets = [];
    class Counting extends HTMLElement {
      set size(value) {
        sets.push(value);
      }
    }
    const properties = {...labelled, size: common('DynamicNumber'), tone: {enum: ['calm', 'loud'], default: 'calm'}};
    const root = {label: {path: '/name'}, size: {path: '/size'}};
    const view = await show(properties, Counting, root, {data: {name: 7, size: '3'}});
    expect([view.node.label, view.node.tone, view.node.getAttribute('part')]).to.eql(['7', 'calm', 'own']);
    await view.push(write('/name', 'Ada'));
    expect([view.node.label, sets]).to.eql(['Ada', [3]]);
    expect(view.errors).to.eql([]);
  });

  for (const shadow of [true, false]) {
    it(`can be a LitElement ${shadow ? 'with' : 'without'} a shadow root, which writes and fires`, async () => {
      class Stepper extends LitElement {
        static properties = {value: {}};
        createRenderRoot() {
          return shadow ? super.createRenderRoot() : this;
        }
        step() {
          this.dispatchEvent(new CustomEvent('a2ui-write', {detail: {value: this.value + 1}}));
          this.dispatchEvent(new CustomEvent('a2ui-fire', {detail: {property: 'onStep'}}));
        }
        render() {
          return html`<button @click=${this.step}>${this.value}</button>`;
        }
      }
      const root = {value: {path: '/n'}, onStep: {event: {name: 'step', context: {n: {path: '/n'}}}}};
      const view = await show({value: common('DynamicNumber'), onStep: common('Action')}, Stepper, root, {
        data: {n: 1},
      });
      await view.node.updateComplete;
      view.node.renderRoot.querySelector('button').click();
      await view.element.updateComplete;
      await view.node.updateComplete;
      expect(view.node.renderRoot.textContent).to.equal('2');
      expect(view.changes).to.eql([{surfaceId: 'main', path: '/n', value: 2}]);
      expect(view.actions.map(({name, context}) => [name, context])).to.eql([['step', {n: 2}]]);
    });
  }

  it('may be defined after it was first drawn', async () => {
    const view = await show(labelled, undefined, {label: {path: '/name'}}, {data: {name: 'one'}});
    customElements.define(view.tag, class extends Setter {});
    await customElements.whenDefined(view.tag);
    await view.element.updateComplete;
    expect(view.text()).to.equal('[one]');
    await view.push(write('/name', 'two'));
    expect(view.text()).to.equal('[two]');
  });

  it('keeps what was typed in its children when it is defined late', async () => {
    const others = [{id: 'note', component: 'TextField', label: 'Note', value: 'literal'}];
    const view = await show({children: common('ChildList')}, undefined, {children: ['note']}, {others});
    await view.fill(view.$('input'), 'typed');
    customElements.define(view.tag, class extends Slotted {});
    await customElements.whenDefined(view.tag);
    await view.element.updateComplete;
    expect(view.$$('input').map(({value}) => value)).to.eql(['typed']);
  });

  it('gets children in its light DOM, in a slot named after their property', async () => {
    const properties = {header: common('ComponentId'), children: common('ChildList')};
    const root = {header: 'head', children: {componentId: 'item', path: '/items'}};
    const view = await show(properties, Slotted, root, {data: {items: ['a']}, others: [text('item', {path: '.'})]});
    await view.push([update([text('head', 'Head')]), write('/items/1', 'b')]);
    const slots = [...view.node.shadowRoot.children].map((slot) => slot.assignedElements().map((n) => n.textContent));
    expect(slots).to.eql([['Head'], ['a', 'b']]);
    expect(view.node.header.textContent).to.equal('Head');
  });

  it('takes plain strings named child and children for ids', async () => {
    const properties = {child: {type: 'string'}, children: list({type: 'string'})};
    const others = [text('a', 'A'), text('b', 'B')];
    const view = await show(properties, HTMLElement, {child: 'a', children: ['b']}, {others});
    expect(view.text()).to.equal('A B');
  });

  it('gets the nodes and actions that stand inside lists', async () => {
    class Own extends HTMLElement {
      static a2uiOptions = {placesChildren: true};
    }
    const steps = list(object({...labelled, body: common('ComponentId'), action: common('Action')}));
    const root = {steps: [{label: {path: '/name'}, body: 'a', action: {event: {name: 'go'}}}]};
    const view = await show({steps}, Own, root, {data: {name: 'First'}, others: [text('a', 'A')]});
    const [{label, body, action}] = view.node.steps;
    expect([label, body.textContent, body.parentNode, action()]).to.eql(['First', 'A', null, 'done']);
    view.node.dispatchEvent(new CustomEvent('a2ui-fire', {detail: {property: 'steps.0.action'}}));
    expect(view.actions.map(({name}) => name)).to.eql(['go', 'go']);
  });

  it('gets its failed checks, which stop its action', async () => {
    const checks = [{condition: {call: 'required', args: {value: {path: '/v'}}}, message: 'Needed'}];
    const root = {checks, action: {event: {name: 'go'}}};
    const view = await show({action: common('Action')}, HTMLElement, root, {schema: {allOf: [common('Checkable')]}});
    expect([view.node.checks[0].message, view.node.action()]).to.eql(['Needed', 'skipped']);
    await view.push(write('/v', 'x'));
    expect([view.node.checks, view.node.action()]).to.eql([[], 'done']);
  });

  it('has a property cleared when the agent drops it', async () => {
    const view = await show({...labelled, title: {type: 'string'}}, HTMLElement, {label: 'a', title: 'b'});
    await view.push(update([{id: 'root', component: 'Own'}]));
    expect([view.node.label, view.node.title]).to.eql([undefined, '']);
  });

  it('never gets an unknown property or an invalid value', async () => {
    const view = await show({...labelled, size: {type: 'integer', maximum: 5}}, HTMLElement, {label: 'a', extra: 1});
    await view.push(update([{id: 'root', component: 'Own', size: 6}]));
    expect([view.node.label, 'extra' in view.node, 'size' in view.node]).to.eql(['a', false, false]);
    expect(brief(view.errors)).to.eql([
      'VALIDATION_FAILED /components/0/extra',
      'VALIDATION_FAILED /components/0/size',
    ]);
  });

  it('never gets bound data that breaks the schema, at any depth', async () => {
    const bindable = (schema) => ({oneOf: [schema, common('DataBinding')]});
    const tone = bindable({enum: ['calm', 'loud']});
    const properties = {
      tone,
      stars: common('DynamicNumber', {maximum: 5}),
      rows: bindable(list(object({n: common('DynamicNumber'), link: {type: 'string'}}, {required: ['n']}))),
      tags: list(object({tone: bindable({enum: ['calm']})})),
      free: {...tone, 'x-check-data': false},
      any: common('DataBinding'),
    };
    const [bound, stars, rows] = ['/tone', '/stars', '/rows'].map((path) => ({path}));
    const root = {tone: bound, stars, rows, tags: [{tone: bound}], free: bound, any: bound};
    const view = await show(properties, HTMLElement, root);
    const values = () => Object.keys(properties).map((name) => view.node[name]);
    const good = write('/', {tone: 'calm', stars: '4', rows: [{n: 1}]});
    await view.push(good);
    expect([values(), view.errors]).to.eql([['calm', 4, [{n: 1}], [{tone: 'calm'}], 'calm', 'calm'], []]);
    await view.push(write('/', {tone: 'odd', stars: 6, rows: [{n: 'one'}]}));
    expect(values()).to.eql([null, null, null, [{tone: null}], 'odd', 'odd']);
    expect(brief(view.errors)).to.eql(
      ['tone', 'stars', 'rows', 'tags/0/tone'].map((path) => `VALIDATION_FAILED /components/0/${path}`),
    );
    expect(view.errors[2].message).to.contain('The data for "rows/0/n" must be of type number');
    await view.push(good);
    expect(view.node.tone).to.equal('calm');
  });

  it('gets back what the visitor is typing, though it breaks the schema', async () => {
    const view = await show({value: common('DynamicString', {minLength: 3})}, HTMLElement, {value: {path: '/code'}});
    view.node.dispatchEvent(new CustomEvent('a2ui-write', {detail: {value: 'a'}}));
    await view.element.updateComplete;
    expect([view.node.value, view.errors]).to.eql(['a', []]);
  });

  it('is replaced by a notice if it throws', async () => {
    class Broken extends HTMLElement {
      set label(value) {
        throw new Error(`No ${value}`);
      }
    }
    const view = await show(labelled, Broken, {label: 'luck'});
    expect([view.$$('[part=notice]').length, view.node]).to.eql([1, null]);
    expect(view.errors[0].message).to.contain('No luck');
  });

  it('is held to the limits, for text inside data too', async () => {
    const options = {data: {items: [{name: 'x'.repeat(200)}]}, limits: {stringBytes: 100}};
    const view = await show({items: common('DynamicValue')}, HTMLElement, {items: {path: '/items'}}, options);
    expect([view.node, brief(view.errors)]).to.eql([null, ['LIMIT_EXCEEDED /components/0']]);
  });
});

describe('URLs in a custom component', () => {
  const BAD = 'javascript:void(0)';
  const FAR = 'https://far.example/a.png';
  const string = common('DynamicString');
  const bindable = (schema) => ({anyOf: [schema, common('DataBinding')]});

  it('are known by name, format or mark', async () => {
    const urls = {
      href: string,
      src: {type: 'string'},
      imageURL: string,
      photo_url: string,
      home: {type: 'string', format: 'uri'},
      page: {...string, 'x-a2ui-url-context': 'navigation'},
    };
    const plain = {label: string, curl: string, url: {...string, 'x-url': false}};
    const root = Object.fromEntries(Object.keys({...urls, ...plain}).map((name) => [name, BAD]));
    const view = await show({...urls, ...plain}, HTMLElement, root);
    expect(Object.keys(root).filter((name) => view.node[name])).to.eql(Object.keys(plain));
    expect(brief(view.errors)).to.eql(['URL_BLOCKED /components/0']);
  });

  const item = object({name: {type: 'string'}, href: {type: 'string'}});
  const schemas = {
    'free-form data': common('DynamicValue'),
    'a bare binding': common('DataBinding'),
    'a described list': bindable(list(item)),
    'an undescribed list': bindable({type: 'array'}),
  };
  for (const [name, items] of Object.entries(schemas)) {
    it(`are checked inside ${name} that is bound`, async () => {
      const data = {items: [{name: BAD, href: BAD}, {href: FAR}]};
      const view = await show({items}, HTMLElement, {items: {path: '/items'}}, {data});
      expect(view.node.items).to.eql([{name: BAD, href: null}, {href: FAR}]);
      await view.push(write('/items/1/href', BAD));
      expect(view.node.items[1]).to.eql({href: null});
    });
  }

  it('are checked inside literals, lists of URLs and properties that only a format marks', async () => {
    const photos = bindable(list(object({photo: {type: 'string', format: 'uri'}, url: {'x-url': false}})));
    const gallery = bindable(list({type: 'string', format: 'uri'}));
    const properties = {items: list(item), config: {type: 'object'}, links: common('DynamicValue'), photos, gallery};
    const root = {
      items: [{href: BAD}],
      config: {deep: [{src: BAD}]},
      links: [BAD, {label: {path: '/bad'}, href: {path: '/bad'}}],
      photos: {path: '/photos'},
      gallery: [FAR, BAD],
    };
    const {node} = await show(properties, HTMLElement, root, {
      data: {bad: BAD, photos: [{photo: BAD, url: BAD}]},
      attributes: {'media-hosts': '*'},
    });
    expect(Object.fromEntries(Object.keys(root).map((name) => [name, node[name]]))).to.eql({
      items: [{href: null}],
      config: {deep: [{src: null}]},
      links: [null, {label: BAD, href: null}],
      photos: [{photo: null, url: BAD}],
      gallery: [FAR, null],
    });
  });

  it('are refused where the visitor typed them, but not for an edit beside them', async () => {
    const properties = {items: common('DynamicValue'), children: common('ChildList')};
    const others = [field('a', 'A', '/items/0/note'), field('b', 'B', '/items/1/src')];
    const data = {items: [{src: FAR}, {src: FAR}]};
    const view = await show(
      properties,
      HTMLElement,
      {items: {path: '/items'}, children: ['a', 'b']},
      {data, others, attributes: {'media-hosts': '*'}},
    );
    for (const input of view.$$('input')) await view.fill(input, `${FAR}?typed`);
    expect(view.node.items.map(({src}) => src)).to.eql([FAR, null]);
  });

  it('follow media-hosts as media, and not as links', async () => {
    const attributes = {'media-hosts': 'near.example'};
    const {node} = await show({src: string, href: string}, HTMLElement, {src: FAR, href: FAR}, {attributes});
    expect([node.src, node.href]).to.eql([null, FAR]);
  });
});

describe('a catalog', () => {
  it('draws a surface that came before it', async () => {
    const view = await mount(surfaceOf('late', [text('root', 'Here')]));
    await A2UI.defineCatalog({schema: {catalogId: 'late'}, extends: A2UI.basicCatalog});
    await view.element.updateComplete;
    expect(view.text()).to.equal('Here');
  });

  it('can leave out inherited components and functions', async () => {
    await A2UI.defineCatalog({schema: {catalogId: 'less'}, extends: A2UI.basicCatalog, omit: ['Image', 'openUrl']});
    const action = {functionCall: {call: 'openUrl', args: {url: '/'}}};
    const components = [column('root', ['a', 'b', 'c']), text('a', 'Kept'), {id: 'b', component: 'Image', url: '/a'}];
    const view = await mount(surfaceOf('less', [...components, ...button('c', 'Go', {}, {action})]));
    expect([view.$$('[part=notice]').length, view.$('[part=text]').textContent]).to.eql([2, 'Kept']);
  });

  it('can add functions, plain or async, which format strings reach too', async () => {
    await A2UI.defineCatalog({
      schema: {catalogId: 'maths', functions: {twice: fn({n: common('DynamicNumber')}), later: fn({})}},
      functions: {twice: ({n}) => n * 2, later: async () => 'done'},
      extends: A2UI.basicCatalog,
    });
    const value = {call: 'formatString', args: {value: '${twice(n: /n)} ${later()}'}};
    const view = await mount(surfaceOf('maths', [text('root', value)], {n: '21'}));
    await new Promise((resolve) => setTimeout(resolve));
    await view.element.updateComplete;
    expect([view.text(), view.errors]).to.eql(['42 done', []]);
  });

  it('mixes with others on one 1.0 surface', async () => {
    const {tag} = await show(labelled, Setter, {});
    const own = {id: 'own', component: 'Own', '@catalogId': tag, label: {'@path': '/name'}};
    const components = [column('root', ['own', 'bare']), own, {id: 'bare', component: 'Own'}];
    const view = await mount(surfaceOf(BASIC['1.0'], components, {name: 'Ada'}, '1.0'));
    expect([view.$(tag).textContent, brief(view.errors)]).to.eql([
      '[Ada]',
      ['VALIDATION_FAILED /components/2/component'],
    ]);
  });

  it('serves v0.8 too', async () => {
    const {tag} = await show(labelled, Setter, {});
    const components = [{id: 'r', component: {Own: {label: {literalString: 'Old'}}}}];
    const view = await mount([
      {surfaceUpdate: {surfaceId: 's', components}},
      {beginRendering: {surfaceId: 's', root: 'r', catalogId: tag}},
    ]);
    expect([view.text(), view.errors]).to.eql(['[Old]', []]);
  });

  it('may name a built-in member, which is never set', async () => {
    const members = ({onpointerdown, popover, ariaLabel, attributes, remove, innerHTML}) => [
      onpointerdown,
      popover,
      ariaLabel,
      attributes.length,
      remove,
      innerHTML,
    ];
    for (const name of ['onpointerdown', 'popover', 'ariaLabel', 'attributes', 'remove', 'innerHTML', 'style']) {
      const {node} = await show({[name]: {type: 'string'}}, HTMLElement, {[name]: 'color: red'});
      expect(members(node), name).to.eql([null, null, null, 1, Element.prototype.remove, '']);
    }
  });

  it('is refused without an element for each component', async () => {
    const defining = A2UI.defineCatalog({schema: {catalogId: 'bare', components: {Own: object({})}}});
    expect((await defining.catch((thrown) => thrown)).message).to.contain('elements.Own');
  });
});
