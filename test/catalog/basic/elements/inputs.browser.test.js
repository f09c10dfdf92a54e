import {expect} from 'chai';
import {button, column, field, surface, update, write} from '../../../support/messages.js';
import {mount} from '../../../support/mount.js';
import {click, find, onWebKit, press, type, violations} from '../../../support/visitor.js';
import {until} from '../../../support/until.js';
import {data, focused, legacy, messages, one, required, show} from './support.js';

const value = {path: '/value'};
const options = ['Oak', 'Ash', 'Elm'].map((label) => ({label, value: label.toLowerCase()}));

describe('every input', () => {
  const inputs = {TextField: {}, CheckBox: {}, Slider: {max: 10}, DateTimeInput: {}, ChoicePicker: {options}};
  const control = (view) => view.$('[role=radiogroup]') ?? view.$('input');

  for (const [component, more] of Object.entries(inputs)) {
    it(`${component} has a name even with an empty label`, async () => {
      const view = await one(component, {label: '', value, ...more});
      expect(control(view).getAttribute('aria-label')).to.match(/\w/);
      expect(await violations(view.element)).to.eql([]);
    });

    it(`${component} puts accessibility on its control`, async () => {
      const accessibility = {label: 'Spoken', description: 'More'};
      const view = await one(component, {label: 'Seen', value, accessibility, ...more});
      expect(control(view).getAttribute('aria-label')).to.equal('Spoken');
      expect(control(view).getAttribute('aria-description')).to.equal('More');
    });

    it(`${component} shows a failed check once it was left, tied to its control, and live from then on`, async () => {
      const view = await one(component, {label: 'Seen', value, checks: [required('/other', 'Needed')], ...more});
      view.$('input').focus();
      expect(messages(view)).to.eql([]);
      view.$('input').blur();
      await until(() => messages(view).length);
      expect(control(view).getAttribute('aria-invalid')).to.equal('true');
      expect(view.$(`#${control(view).getAttribute('aria-describedby')}`).textContent).to.equal('Needed');
      expect(await violations(view.element)).to.eql([]);
      await view.push(write('/other', 'here'));
      expect(messages(view)).to.eql([]);
      expect(control(view).hasAttribute('aria-invalid')).to.equal(false);
    });
  }

  it('shows a warning without marking the control invalid', async () => {
    const checks = [{condition: {'@path': '/result'}}];
    const result = {valid: false, severity: 'warning', message: 'Unusual'};
    const view = await one('TextField', {label: 'Age', value: '', checks}, {result}, '1.0');
    view.$('input').focus();
    view.$('input').blur();
    await until(() => messages(view).length);
    expect(messages(view)).to.eql(['Unusual']);
    expect(view.$('input').hasAttribute('aria-invalid')).to.equal(false);
  });

  it('starts afresh when the agent empties it after a submit', async () => {
    const view = await show([
      column('root', ['note', 'go']),
      field('note', 'Note', '/note', {checks: [required('/note', 'Needed')]}),
      ...button('go', 'Send', {note: {path: '/note'}}),
    ]);
    await view.fill(view.$('input'), 'Hello');
    await click(view.$('button'));
    await view.push(write('/note', ''));
    expect(messages(view)).to.eql([]);
    await click(view.$('button'));
    expect(messages(view)).to.eql(['Needed']);
  });

  it('does not move a button from under the pointer by showing a message', async () => {
    const checks = ['One', 'Two', 'Three'].map((message) => required('/name', message));
    const view = await show([
      column('root', ['name', 'back', 'go']),
      field('name', 'Name', '/name', {checks}),
      ...button('back', 'Back'),
      ...button('go', 'Go'),
    ]);
    await click(view.$('input'));
    await click(view.$('button'));
    expect(view.actions).to.have.length(1);
    expect(messages(view)).to.have.length(3);
  });
});

describe('TextField', () => {
  for (const [variant, kind] of Object.entries({
    shortText: 'text',
    longText: 'textarea',
    number: 'text',
    obscured: 'password',
  })) {
    it(`writes a string from the ${variant} variant`, async () => {
      const view = await one('TextField', {label: 'Amount', value, variant});
      const input = await find(view, undefined, 'Amount');
      await click(input);
      await type('-1.50');
      expect(input.type).to.equal(kind);
      expect(data(view)).to.eql({value: '-1.50'});
    });
  }

  it('shows a placeholder', async () => {
    const view = await one('TextField', {label: 'Town', value: '', placeholder: 'Oakford'}, {}, '1.0');
    expect(view.$('input').placeholder).to.equal('Oakford');
  });

  it('keeps what was typed in an unbound field when the agent changes its label', async () => {
    const view = await one('TextField', {label: 'Town', value: 'Oak'});
    await view.fill(view.$('input'), 'Oakford');
    await view.push(update([{id: 'root', component: 'TextField', label: 'City', value: 'Oak'}]));
    expect((await find(view, 'textbox', 'City')).value).to.equal('Oakford');
  });

  it('keeps the caret when the agent changes the value', async () => {
    const view = await one('TextField', {label: 'Town', value}, {value: 'oakford'});
    view.$('input').focus();
    view.$('input').setSelectionRange(3, 3);
    await view.push(write('/value', 'Oakford'));
    expect(view.$('input')).to.include({value: 'Oakford', selectionStart: 3});
  });

  it('leaves a composition alone, and lets it win', async () => {
    const view = await one('TextField', {label: 'Town', value});
    const input = view.$('input');
    input.dispatchEvent(new CompositionEvent('compositionstart'));
    await view.fill(input, 'とう');
    await view.push(write('/value', 'Oakford'));
    expect(input.value).to.equal('とう');
    input.dispatchEvent(new CompositionEvent('compositionend'));
    expect(data(view)).to.eql({value: 'とう'});
  });

  it('holds a value to validationRegexp', async () => {
    const view = await legacy('TextField', {label: {literalString: 'Code'}, text: value, validationRegexp: '^\\d{3}$'});
    await view.fill(view.$('input'), '12');
    view.$('input').blur();
    await until(() => messages(view).length);
    await view.fill(view.$('input'), '123');
    expect(messages(view)).to.eql([]);
  });

  it('reports a broken validationRegexp once, and does not blame the visitor', async () => {
    const view = await one('TextField', {label: 'Code', value, validationRegexp: '(['});
    await view.fill(view.$('input'), '1');
    view.$('input').blur();
    await until(() => view.errors.length);
    await view.fill(view.$('input'), '12');
    expect(view.errors).to.have.length(1);
    expect(messages(view)).to.eql([]);
  });

  it('has room for several lines as longText', async () => {
    const view = await one('TextField', {label: 'Notes', value, variant: 'longText'});
    expect(view.$('textarea').offsetHeight).to.be.at.least(88);
  });

  it("cannot pick a third party's link definition as longText", async () => {
    const template = '[Go][${/note}] [Help](https://example.org/help)\n\n[a]: https://example.org/a';
    const view = await show([
      column('root', ['note', 'echo']),
      field('note', 'Note', '/note', {variant: 'longText'}),
      {id: 'echo', component: 'Text', text: {call: 'formatString', args: {value: template}}},
    ]);
    await view.fill(view.$('textarea'), 'a');
    await until(() => view.$('[part=text]').textContent === 'Go Help');
    expect(view.$$('a').map(({href}) => href)).to.eql(['https://example.org/help']);
  });

  it('has a date variant in v0.8', async () => {
    const text = {literalString: '2026-03-01T00:00:00Z'};
    const view = await legacy('TextField', {label: {literalString: 'Day'}, text, textFieldType: 'date'});
    expect(view.$('input')).to.include({type: 'date', value: '2026-03-01'});
  });
});

const send = button('send', 'Send', {value}, {variant: 'primary'});

/** A form of one input, and a way to press its button that gives the value sent, or else the messages shown. */
async function form(component, properties, initial, attributes) {
  const components = [
    column('root', ['input', 'send']),
    {id: 'input', component, label: 'It', value, ...properties},
    ...send,
  ];
  const view = await mount(surface(components, initial === undefined ? {} : {value: initial}), attributes);
  async function submit() {
    view.actions.length = 0;
    await click(view.$('[part~=control]'));
    await view.element.updateComplete;
    return view.actions.length ? view.actions[0].context.value : {held: messages(view).join().replace(/\s/g, ' ')};
  }
  return {view, input: view.$('input'), submit};
}

describe('a number field', () => {
  const cases = {
    en: {
      '1,200.50': '1200.50',
      '$1,200': '1200',
      ' -.5': '-0.5',
      '02134': '02134',
      '１２': '12',
      '1,5': null,
      '12-3': null,
      '10²': null,
    },
    de: {'2,5': '2.5', '1.200': '1200', '1.200,5 €': '1200.5', 2.5: null, '1,2,3': null},
    fr: {'1 200,5': '1200.5', 2.5: '2.5', '1.200': null, '1€50': null, '-5 %': '-5'},
    'de-CH': {'1’200.5': '1200.5', '2,5': '2.5'},
    'en-IN': {'1,20,000': '120000'},
    'ar-EG': {'١٢٫٥': '12.5'},
  };
  for (const [lang, texts] of Object.entries(cases)) {
    it(`reads ${lang}, and asks where it cannot be sure`, async () => {
      const example = /de$|fr/.test(lang) ? '1234,5' : '1234.5';
      for (const [text, plain] of Object.entries(texts)) {
        const {view, input, submit} = await form('TextField', {variant: 'number'}, '', {lang});
        await view.fill(input, text);
        expect(await submit(), text).to.eql(plain ?? {held: `Enter a number, such as ${example}.`});
        expect(input.value).to.equal(text);
        view.element.remove();
      }
    });
  }

  it('gives a button that it does not hold neither nothing nor a guess for text that it cannot read', async () => {
    const components = [
      column('root', ['input', 'draft', 'send']),
      field('input', 'Sum', '/value', {variant: 'number'}),
      ...button('draft', 'Save draft', {value}),
      ...send,
    ];
    const view = await mount(surface(components), {lang: 'fr'});
    for (const text of ['12-3', '1.200']) {
      await view.fill(view.$('input'), text);
      await click(view.$('button'));
      await view.element.updateComplete;
      expect([view.$('input').value, messages(view).length]).to.eql([text, 1]);
    }
    expect(view.actions.map(({context}) => context.value)).to.eql(['12-3', '1.200?']);
  });

  it("shows the agent's number in the page's language, and follows a change of that", async () => {
    const {view, input, submit} = await form('TextField', {variant: 'number'}, 1200.5, {lang: 'de'});
    expect(input.value).to.equal('1200,5');
    view.element.lang = 'en';
    await until(() => input.value === '1200.5');
    expect(await submit()).to.equal(1200.5);
  });
});

describe('an untouched input sends what it shows', () => {
  const cases = [
    ['Slider', {min: 2, max: 9}, undefined, 2],
    ['Slider', {max: 9}, 50, 9],
    ['ChoicePicker', {options}, undefined, []],
    ['ChoicePicker', {options}, 'ash', ['ash']],
    ['ChoicePicker', {options}, ['oak', 'ash', 'yew'], ['ash']],
    ['DateTimeInput', {}, 'next week', ''],
    ['DateTimeInput', {}, '2027-02-06T18:30+09:00', '2027-02-06T18:30+09:00'],
    ['TextField', {variant: 'number'}, '1,200', '1200'],
  ];
  for (const [component, properties, initial, sent] of cases) {
    it(`${component} given ${JSON.stringify(initial)}`, async () => {
      expect(await (await form(component, properties, initial)).submit()).to.eql(sent);
    });
  }
});

describe('a date and time that is typed', () => {
  const both = {enableDate: true, enableTime: true};
  const incomplete = {held: 'Enter both the date, with a year of four digits, and the time.'};
  async function typed(keys, initial = '') {
    const {input, submit} = await form('DateTimeInput', both, initial);
    input.focus();
    await type(keys);
    return submit();
  }

  it('takes four digits as the year', async function () {
    // WebKit's own input gets no value from these keys.
    if (onWebKit) this.skip();
    expect(await typed('122420270815P')).to.equal('2027-12-24T20:15:00');
  });

  it('keeps the offset though the input is empty on the way', async () => {
    expect(await typed('03', '2027-02-06T18:30:45+09:00')).to.equal('2027-03-06T18:30:45+09:00');
  });

  it('holds the submit while it has only its date', async () => {
    expect(await typed('12242027')).to.eql(incomplete);
  });

  it('holds the submit for the year 27, and names the range that it is outside', async () => {
    for (const [range, entered, held] of [
      [both, '0027-12-24T20:15', incomplete.held],
      [{min: '2027-03-01', max: '2027-03-31'}, '2027-04-01', 'Mar 1, 2027 to Mar 31, 2027.'],
      [{max: '2027-03-31'}, '2027-04-01', 'Mar 31, 2027 or earlier.'],
      [{enableTime: true, min: '09:00'}, '08:00', '9:00 AM or later.'],
    ]) {
      const {view, input, submit} = await form('DateTimeInput', range, '');
      await view.fill(input, entered);
      expect((await submit()).held).to.include(held);
      view.element.remove();
    }
  });
});

describe('on a read-only surface', () => {
  const inputs = {TextField: {}, CheckBox: {}, Slider: {max: 10}, DateTimeInput: {}, ChoicePicker: {options}};
  for (const [component, properties] of Object.entries(inputs)) {
    it(`${component} is off, and comes back`, async () => {
      const {view, input} = await form(component, properties, undefined, {readonly: ''});
      expect([input.readOnly || input.disabled, view.$('button').ariaDisabled]).to.eql([true, 'true']);
      expect(await violations(view.element)).to.eql([]);
      view.element.removeAttribute('readonly');
      await until(() => !input.readOnly && !input.disabled && !view.$('button').ariaDisabled);
    });
  }
});

describe('Enter in a field', () => {
  const primary = (id) => button(id, id, {}, {variant: 'primary'});
  const card = (id, child) => ({id, component: 'Card', child});
  const name = field('name', 'Name', '/name');

  async function sent(components) {
    const view = await show(components);
    await click(view.$('[part~=input]'));
    await press('Enter');
    return view.actions.map((action) => action.name);
  }

  it('presses the one primary button', async () => {
    expect(
      await sent([column('root', ['name', 'back', 'go']), name, ...button('back', 'Back'), ...primary('go')]),
    ).to.eql(['go']);
  });

  it('presses nothing when there are two', async () => {
    expect(await sent([column('root', ['name', 'a', 'b']), name, ...primary('a'), ...primary('b')])).to.eql([]);
  });

  it('prefers the button of its own form', async () => {
    const components = [
      column('root', ['b', 'form']),
      column('form', ['name', 'a']),
      name,
      ...primary('a'),
      ...primary('b'),
    ];
    expect(await sent(components)).to.eql(['a']);
  });

  it("does not press another card's button", async () => {
    expect(await sent([column('root', ['name', 'other']), name, card('other', 'buy'), ...primary('buy')])).to.eql([]);
  });

  it('presses nothing from a long text', async () => {
    expect(await sent([column('root', ['name', 'go']), {...name, variant: 'longText'}, ...primary('go')])).to.eql([]);
  });

  it('presses nothing when it confirms a composition', async () => {
    const view = await show([column('root', ['name', 'go']), name, ...primary('go')]);
    view.$('input').dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', isComposing: true}));
    expect(view.actions).to.eql([]);
  });
});

describe('CheckBox', () => {
  it('toggles by its label and by Space, and follows the agent', async () => {
    const view = await one('CheckBox', {label: 'Wrap', value});
    await click(view.$('label span'));
    expect(data(view)).to.eql({value: true});
    view.$('input').focus();
    await type(' ');
    expect(data(view)).to.eql({value: false});
    await view.push(write('/value', true));
    expect(view.$('input').checked).to.equal(true);
  });
});

describe('Slider', () => {
  const moves = [
    ['whole numbers', {min: 1, max: 9}, 3, 4],
    ['a proportion', {max: 1}, 0, 0.01],
    ['a fractional value', {max: 5}, 2.5, 2.6],
    ['a fractional bound', {min: -1.5, max: 1.5}, 0, 0.1],
    ['steps', {max: 100, steps: 4}, 25, 50],
    ['thirds, up to the maximum', {max: 2, steps: 3}, 4 / 3, 2],
    ['a value above 100', {min: 200, max: 900}, 450, 451],
  ];
  for (const [name, range, from, to] of moves) {
    it(`steps through ${name}`, async () => {
      const view = await one('Slider', {value: {'@path': '/value'}, ...range}, {value: from}, '1.0');
      view.$('input').focus();
      await press('ArrowRight');
      expect(data(view)).to.eql({value: to});
    });
  }

  it('shows its value in the inherited language', async () => {
    const view = await one('Slider', {value: 1234.5, max: 2000});
    expect(view.text()).to.equal('1,234.5');
    view.element.lang = 'de';
    await until(() => view.text() === '1.234,5');
    view.element.lang = 'en_US';
    await until(() => view.text() === '1,234.5');
    expect(view.errors).to.eql([]);
  });
});

describe('DateTimeInput', () => {
  const kinds = [
    [{}, '2026-03-01', '2026-04-02', '2026-04-02T00:30:00Z'],
    [{enableTime: true}, '00:30', '18:45', '2026-03-01T18:45:00Z'],
    [{enableDate: true, enableTime: true}, '2026-03-01T00:30', '2026-04-02T18:45', '2026-04-02T18:45:00Z'],
  ];
  for (const [flags, shown, entered, written] of kinds) {
    it(`shows ${shown} as written, whatever the zone, and writes ${written}`, async () => {
      const view = await one('DateTimeInput', {value, ...flags}, {value: '2026-03-01T00:30:00Z'});
      expect(view.$('input').value).to.equal(shown);
      await view.fill(view.$('input'), entered);
      expect(data(view)).to.eql({value: written});
    });
  }

  it('reads a time on the twelve-hour clock', async () => {
    for (const [written, shown] of Object.entries({'2:30 PM': '14:30', '12:05:00am': '00:05', '12:15 pm': '12:15'})) {
      const view = await one('DateTimeInput', {value, enableTime: true}, {value: written});
      expect(view.$('input').value).to.equal(shown);
    }
  });

  it('says when a date is outside min and max, whose last day counts whole', async () => {
    const range = {min: '2026-03-01', max: '2026-03-31', enableDate: true, enableTime: true};
    const view = await one('DateTimeInput', {value, ...range});
    await view.fill(view.$('input'), '2026-04-01T09:00');
    view.$('input').blur();
    await until(() => messages(view).length);
    await view.fill(view.$('input'), '2026-03-31T22:00');
    expect(messages(view)).to.eql([]);
  });
});

describe('ChoicePicker', () => {
  for (const displayStyle of ['checkbox', 'chips']) {
    it(`picks one option by pointer and arrow key, as ${displayStyle}`, async () => {
      const view = await one('ChoicePicker', {label: 'Wood', options, value, displayStyle}, {value: ['oak']});
      await find(view, 'radiogroup', 'Wood');
      await click(await find(view, 'radio', 'Ash'));
      expect(data(view)).to.eql({value: ['ash']});
      view.$(':checked').focus();
      await press('ArrowDown');
      expect(data(view)).to.eql({value: ['elm']});
      expect(view.$$('[part~=selected]').map((option) => option.textContent)).to.eql(['Elm']);
    });

    it(`picks several options, as ${displayStyle}`, async () => {
      const view = await one(
        'ChoicePicker',
        {options, value, displayStyle, variant: 'multipleSelection'},
        {value: ['oak']},
      );
      await click(await find(view, 'checkbox', 'Elm'));
      expect(data(view)).to.eql({value: ['oak', 'elm']});
      await click(await find(view, 'checkbox', 'Oak'));
      expect(data(view)).to.eql({value: ['elm']});
    });
  }

  it('follows new options, a new style and a new variant, and keeps the choice and the focus', async () => {
    const many = Array.from({length: 120}, (_, n) => ({label: `Kind ${n}`, value: `k${n}`}));
    const view = await one('ChoicePicker', {options, value}, {value: ['ash']});
    view.$(':checked').focus();
    for (const [more, type, kind] of [
      [{options: [...many, ...options]}, 'radio', 'option'],
      [{options: options.toReversed().slice(1), displayStyle: 'chips'}, 'radio', 'chip'],
      [{options, displayStyle: 'chips', variant: 'multipleSelection'}, 'checkbox', 'chip'],
    ]) {
      await view.push(update([{id: 'root', component: 'ChoicePicker', value, ...more}]));
      const shown = view
        .$$(`[part~=${kind}]`)
        .map((label) => [label.textContent, label.control.value, label.control.type]);
      expect(shown).to.eql(more.options.map((option) => [option.label, option.value, type]));
      expect(view.$$(':checked')).to.eql([view.element.shadowRoot.activeElement]);
      expect([view.$(':checked').value, view.$$('[part=options] > :empty')]).to.eql(['ash', []]);
    }
  });

  it('keeps the radios of template rows apart', async () => {
    const row = {id: 'row', component: 'ChoicePicker', options, value: {path: 'wood'}};
    const view = await show([column('root', {componentId: 'row', path: '/rows'}), row], {
      rows: [{wood: ['oak']}, {wood: ['elm']}],
    });
    expect(view.$$(':checked').map((input) => input.value)).to.eql(['oak', 'elm']);
  });

  it('filters 5,000 options without losing a hidden choice or the focus', async () => {
    const many = Array.from({length: 5000}, (_, index) => ({label: `Town ${index}`, value: `t${index}`}));
    const properties = {options: many, value, filterable: true, variant: 'multipleSelection'};
    const view = await one('ChoicePicker', properties, {value: ['t0']});
    expect(view.$$('[type=checkbox]')).to.have.length(5000);
    await click(view.$('[type=search]'));
    await type('N 4321');
    expect(focused(view).type).to.equal('search');
    expect(view.$$('[type=checkbox]').map((input) => input.checked)).to.eql([false]);
    await click(view.$('[type=checkbox]'));
    expect(data(view)).to.eql({value: ['t0', 't4321']});
    await view.fill(view.$('[type=search]'), 'nowhere');
    expect(view.text()).to.equal('No matches');
  });

  it('filters without regard to case or accents', async () => {
    const towns = {zurich: 'Zürich', lodz: 'Łódź', giessen: 'Gießen', IZN: 'İznik', tromso: 'Tromsø', SÃO: 'Sao Paulo'};
    const choices = Object.values(towns).map((label) => ({label, value: label}));
    const view = await one('ChoicePicker', {options: choices, value, filterable: true});
    for (const [typed, town] of Object.entries(towns)) {
      await view.fill(view.$('[type=search]'), typed);
      expect(view.text()).to.equal(town);
    }
  });

  it('stops at maxAllowedSelections', async () => {
    const view = await legacy('MultipleChoice', {
      selections: value,
      options: options.map((option) => ({...option, label: {literalString: option.label}})),
      maxAllowedSelections: 2,
    });
    for (const input of view.$$('input')) await click(input);
    expect(data(view)).to.eql({value: ['oak', 'ash']});
    await click(view.$$('input')[0]);
    await click(view.$$('input')[2]);
    expect(data(view)).to.eql({value: ['ash', 'elm']});
  });
});
