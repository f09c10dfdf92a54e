import {expect} from 'chai';
import {write} from '../../support/messages.js';
import {until} from '../../support/until.js';
import {click, find, press, type, violations} from '../../support/visitor.js';
import {frame, screen} from './support.js';

const SEND = 'Button(Text("Send"), "primary", Event("send", {v: $/v}))';
const form = (input, ...rest) => screen(`root = Column([${input}, ${SEND}])`, ...rest);
const CITIES = '["Łódź", "Malmö", {label: "São Paulo", value: "sp"}, "Salem", "Sal"]';

describe('Select', () => {
  const options = (view) => view.shown('[role=option]');

  it('filters whatever the case and accents, and writes the value that is picked', async () => {
    const view = await form(`Select("City", ${CITIES}, $/v)`);
    await click(await find(view, 'combobox', 'City'));
    expect([options(view).length, await violations(view.element)]).to.eql([5, []]);
    await type('SA');
    expect([options(view), view.data()]).to.eql([['São Paulo', 'Salem', 'Sal'], {}]);
    await click(await find(view, 'option', 'São Paulo'));
    expect([view.data(), view.focused().value, options(view)]).to.eql([{v: 'sp'}, 'São Paulo', []]);
  });

  it('is worked by keyboard: Enter picks and then submits, and Escape takes the typing back', async () => {
    const view = await form(`Select("City", ${CITIES}, $/v)`);
    view.$('input').focus();
    await press('ArrowDown', 'ArrowUp', 'ArrowUp', 'Enter');
    expect([view.data(), view.actions]).to.eql([{v: 'Salem'}, []]);
    await type('zzz');
    expect(view.text()).to.include('No matches');
    await press('Escape', 'Enter');
    expect([view.$('input').value, view.sent()]).to.eql(['Salem', [{v: 'Salem'}]]);
  });

  it('takes typed text for the one option that it means, and otherwise holds the submit', async () => {
    const view = await form(`Select("City", ${CITIES}, $/v)`);
    const leaveWith = async (text) => {
      await view.fill(view.$('input'), text);
      await press('Tab', 'Enter');
    };
    for (const text of ['malm', 'sal', 'sa']) await leaveWith(text);
    expect([view.sent(), view.messages()]).to.eql([[{v: 'Malmö'}, {v: 'Sal'}], ['Choose one of the options.']]);
    await leaveWith('');
    expect([view.sent().at(-1), view.messages()]).to.eql([{v: ''}, []]);
  });

  it('takes with Tab the option that the arrows led to, but never guesses between two of one name', async () => {
    const view = await form('Select("Town", [{label: "Bath", value: "uk"}, {label: "Bath", value: "us"}], $/v)');
    await view.fill(view.$('input'), 'bath');
    await press('Tab', 'Enter');
    expect([view.sent(), view.messages()]).to.eql([[], ['Choose one of the options.']]);
    await view.fill(view.$('input'), 'ba');
    await press('ArrowDown', 'Tab', 'Enter');
    expect(view.sent()).to.eql([{v: 'us'}]);
  });

  it('holds a choice that is no longer among its options', async () => {
    const view = await screen(`
      $/cities = [{label: "Paris", value: "p", country: "France"}, {label: "Rome", value: "r", country: "Italy"}]
      $/v = {country: "France", city: "p"}
      city = Select("City", filter($/cities, "country", $/v/country), $/v/city)
      root = Column([Select("Country", ["France", "Italy"], $/v/country), city, ${SEND}])`);
    await click(view.$('input'));
    await click(await find(view, 'option', 'Italy'));
    await view.press('Send');
    expect([view.sent(), view.focused().value, view.messages()]).to.eql([[], 'Paris', ['Choose one of the options.']]);
    await press('ArrowDown', 'Enter', 'Enter');
    expect(view.sent()).to.eql([{v: {country: 'Italy', city: 'r'}}]);
  });

  it('writes a list if multiple, whose choices can be taken back', async () => {
    const view = await form(`Select("Cities", ${CITIES}, $/v, true)`);
    await view.press('Send');
    await click(view.$('input'));
    for (const name of ['Sal', 'Malmö', 'Salem', 'Sal']) await click(await find(view, 'option', name));
    expect([view.shown('[part=choice]'), await violations(view.element)]).to.eql([['Malmö', 'Salem'], []]);
    await press('Escape');
    await view.press('Remove Malmö');
    expect([view.sent(), view.data(), view.focused().role]).to.eql([[{v: []}], {v: ['Salem']}, 'combobox']);
  });

  it('follows its data, and shows a value that is none of the options', async () => {
    const view = await screen('$/v = 7\nroot = Select("Team", $/teams, $/v)');
    expect(view.$('input').value).to.equal('7');
    await view.push([write('/teams', [{id: 7, name: 'Billing'}], 'v1.0')]);
    expect([view.$('input').value, view.errors]).to.eql(['Billing', []]);
  });

  it('draws a window of 10,000 options, and reaches them all', async () => {
    const view = await screen('$/v = "Item 5000"\nroot = Select("Item", $/all, $/v)');
    await view.push([
      write(
        '/all',
        Array.from({length: 10_000}, (_, n) => `Item ${n}`),
        'v1.0',
      ),
    ]);
    await click(view.$('input'));
    await frame();
    const list = view.$('[role=listbox]');
    const inMiddle = () => {
      const {left, top, height} = list.getBoundingClientRect();
      return view.element.shadowRoot.elementFromPoint(left + 20, top + height / 2).textContent;
    };
    expect(inMiddle()).to.match(/^Item (499|500)\d$/);
    expect(options(view).length).to.be.below(50);
    list.scrollTop = list.scrollHeight;
    await until(() => /^Item 999\d$/.test(inMiddle()));
    await type('m 77');
    await press('ArrowUp', 'Enter');
    expect(view.data().v).to.equal('Item 7799');
  });

  it('opens over the edge of a dialog, which Escape leaves open', async () => {
    const view = await screen(`$/open = true\nroot = Modal(_, Select("City", ${CITIES}, $/v), $/open)`);
    await click(view.$('input'));
    await press('Escape');
    expect([view.$('dialog').open, options(view)]).to.eql([true, []]);
    await click(view.$('input'));
    await click(view.$$('[role=option]').at(-1));
    expect(view.data().v).to.equal('Sal');
  });
});

describe('Switch and Rating', () => {
  it('send what they show, and are worked by keyboard', async () => {
    const view = await form('Switch("Alerts", $/v/on), Rating("Service", $/v/stars, 4)');
    await view.press('Send');
    (await find(view, 'switch', 'Alerts')).focus();
    await press('Space', 'Tab', 'ArrowRight', 'ArrowRight');
    await find(view, 'radiogroup', 'Service');
    expect((await find(view, 'radio', '3 of 4')).checked).to.equal(true);
    expect([view.sent(), view.data()]).to.eql([[{v: {on: false}}], {v: {on: true, stars: 3}}]);
  });

  it('hold a submit by their checks', async () => {
    const view = await form('Switch("Terms", $/v/on, ?required("Agree.")), Rating("R", $/v/n, ?required("Rate."))');
    await view.press('Send');
    expect([view.actions, view.messages(), view.focused().role]).to.eql([[], ['Agree.', 'Rate.'], 'switch']);
    expect(await violations(view.element)).to.eql([]);
  });

  it('take a rating of 0 for none', async () => {
    const view = await screen(`$/v = 0\nroot = Column([Rating(value=$/v, ?required("Rate.")), ${SEND}])`);
    await view.press('Send');
    expect([view.actions, view.messages(), await violations(view.element)]).to.eql([[], ['Rate.'], []]);
  });

  it('show an average that cannot be changed', async () => {
    const view = await screen('$/v = 3.4\nroot = Rating("Guests", $/v, readonly=true)');
    await click(view.$('input'));
    expect(view.$$('[part~=star]').map(({part}) => part[1])).to.eql(['full', 'full', 'full', 'half', 'empty']);
    expect([view.text(), view.data(), view.$(':checked')]).to.eql(['Guests 3.4 of 5', {v: 3.4}, null]);
  });
});

describe('FileUpload', () => {
  const file = (name, size = 3, type = 'image/png') => new File([new Uint8Array(size)], name, {type});

  async function drop(view, ...files) {
    const dataTransfer = new DataTransfer();
    for (const each of files) dataTransfer.items.add(each);
    const event = new Event('drop', {bubbles: true, cancelable: true});
    view.$$('[part=drop-zone]').at(-1).dispatchEvent(Object.assign(event, {dataTransfer}));
    await frame();
  }

  /** An `upload` whose uploads the test ends by hand. */
  function slowUploads() {
    const uploads = [];
    const upload = (_, options) => {
      uploads.push({...options, ...Promise.withResolvers()});
      return uploads.at(-1).promise;
    };
    return {uploads, upload};
  }

  async function slowForm(input) {
    const {uploads, upload} = slowUploads();
    return {uploads, view: await form(input, {}, {upload})};
  }

  it('makes data: URLs of up to 2 MB in all where the page has no upload', async () => {
    const view = await form('FileUpload("Files", $/v, multiple=true)');
    await drop(view, file('a.png'), file('b.png', 2_000_000), file('c.png', 200_000), file('d.png', 3_000_000));
    await until(() => view.data().v?.length === 2);
    expect(view.messages()).to.eql([
      'c.png does not fit. The limit is 2 MB for all files together.',
      'd.png is too large. The limit is 2 MB.',
    ]);
    await view.press('Send');
    expect(view.sent()[0].v.find(({size}) => size === 3)).to.eql({
      name: 'a.png',
      type: 'image/png',
      size: 3,
      url: 'data:image/png;base64,AAAA',
    });
    await view.press('Remove a.png');
    expect([view.data().v.map(({name}) => name), view.errors]).to.eql([['b.png'], []]);
  });

  it('keeps its file when another is refused, fails or is cancelled', async () => {
    const {view, uploads} = await slowForm('FileUpload("Receipt", $/v, "image/*, .PDF", 1000)');
    await drop(view, file('a.pdf', 3, ''));
    uploads[0].resolve('/files/1');
    const said = [];
    for (const files of [[file('b.png', 1001)], [file('c.txt', 3, 'text/plain')], [file('d.png'), file('e.png')]]) {
      await drop(view, ...files);
      said.push(...view.messages());
    }
    await drop(view, file('f.png'));
    uploads[1].reject(new Error('500'));
    await frame();
    said.push(...view.messages());
    await drop(view, file('g.png'));
    uploads[2].onProgress(0.5);
    await frame();
    expect([(await find(view, 'progressbar', 'Uploading g.png')).value, await violations(view.element)]).to.eql([
      0.5,
      [],
    ]);
    await view.press('Cancel g.png');
    uploads[2].resolve('/files/late');
    await frame();
    expect([...said, ...view.messages()]).to.eql([
      'b.png is too large. The limit is 1 kB.',
      'c.txt is not an accepted type of file (image/*, .PDF).',
      'Choose only one file.',
      'f.png could not be uploaded. Please try again.',
      'The upload of g.png was cancelled.',
    ]);
    await view.press('Send');
    expect([view.sent(), view.errors]).to.eql([[{v: [{name: 'a.pdf', type: '', size: 3, url: '/files/1'}]}], []]);
    expect(uploads[2].signal.aborted).to.equal(true);
  });

  it('has a submit wait for a file that is required', async () => {
    const {view, uploads} = await slowForm('FileUpload("Receipt", $/v, ?required("Attach it."))');
    await drop(view, file('a.png'));
    await view.press('Send');
    expect([view.actions, view.messages()]).to.eql([[], []]);
    uploads[0].resolve('/files/1');
    await until(() => view.actions.length);
    expect(view.sent()[0].v[0].url).to.equal('/files/1');
  });

  it('drops a submit whose upload fails, and lets the next one go', async () => {
    const {view, uploads} = await slowForm('FileUpload("Receipt", $/v)');
    await drop(view, file('a.png'));
    await view.press('Send');
    uploads[0].reject(new Error('500'));
    await frame();
    expect([view.actions, view.messages().length]).to.eql([[], 1]);
    await view.press('Send');
    expect(view.sent()).to.eql([{v: []}]);
  });

  it('keeps a file that arrives while it is hidden', async () => {
    const {view, uploads} = await slowForm('Switch("Hide", $/hide), Show(not($/hide), FileUpload("Receipt", $/v))');
    await drop(view, file('a.png'));
    await click(await find(view, 'switch', 'Hide'));
    uploads[0].resolve('/files/1');
    await until(() => view.data().v?.length);
  });

  it('takes types as agents write them and browsers give them', async () => {
    const view = await form('FileUpload("Files", $/v, "image/jpg,text/csv", multiple=true)');
    await drop(view, file('a.jpeg', 3, 'image/jpeg'), file('b.csv', 3, 'application/vnd.ms-excel'));
    await until(() => view.data().v?.length === 2);
  });

  it('ends an upload whose row or surface goes, and no other', async () => {
    const {uploads, upload} = slowUploads();
    const source = `$/rows = [{id: 1}, {id: 2}, {id: 3}]
      row = Column([FileUpload("Receipt", $files), Button(Text(formatString("Drop \${id}")), _, remove($))])
      root = Column(_template($/rows, row))`;
    const view = await screen(source, {}, {upload});
    const aborted = () => uploads.map(({signal}) => signal.aborted);
    await drop(view, file('a.png'));
    await view.press('Drop 1');
    expect(aborted()).to.eql([false]);
    await view.press('Drop 3');
    await drop(view, file('b.png'));
    expect(aborted()).to.eql([true, false]);
    await view.push([{version: 'v1.0', deleteSurface: {surfaceId: 'main'}}]);
    expect([aborted(), view.errors]).to.eql([[true, true], []]);
  });

  it('never attaches a file to another record than the one that it was picked for', async () => {
    const {view, uploads} = await slowForm('FileUpload("Receipt", $/v/files)');
    await view.push([write('/v', {id: 1, files: []}, 'v1.0')]);
    await drop(view, file('a.png'));
    await view.press('Send');
    await view.push([write('/v', {id: 2, files: []}, 'v1.0')]);
    uploads[0].resolve('/files/1');
    await until(() => view.messages().length);
    expect([view.data(), view.actions]).to.eql([{v: {id: 2, files: []}}, []]);
  });

  it("has a wizard's Next wait too", async () => {
    const first = '{title: "A", child: FileUpload("Receipt", $/v, ?required("Attach it."))}';
    const {view, uploads} = await slowForm(`Steps([${first}, {title: "B", child: Text("Second")}], $/step)`);
    await drop(view, file('a.png'));
    await view.press('Next');
    uploads[0].resolve('/files/1');
    await until(() => view.data().step === 1);
  });
});

describe('The inputs of the extras', () => {
  const ALL = `$/v = {one: "Sal", many: ["Sal"], on: true, n: 2, files: [{name: "a.png", size: 5, url: "/a"}]}
    root = Column([Select("One", ${CITIES}, $/v/one), Select("Many", ${CITIES}, $/v/many, true), Switch("On", $/v/on),
      Rating("N", $/v/n), FileUpload("Files", $/v/files)])`;

  it('stay readable and take nothing when read-only', async () => {
    const view = await screen(ALL, {readonly: ''});
    for (const control of view.$$('input:not([type=file])')) {
      await click(control);
      await press('ArrowDown');
    }
    expect([view.changes, view.shown('button'), view.shown('[role=option]')]).to.eql([[], [], []]);
    expect(view.$$(':checked').map(({value}) => value)).to.eql(['on', '2']);
    expect([view.$('[type=file]').disabled, await violations(view.element)]).to.eql([true, []]);
  });

  it("speak the page's words, and run from right to left", async () => {
    const strings = {stars: '{value} von {max}', removeItem: '{name} entfernen', chooseFile: 'Datei wählen'};
    const view = await screen(ALL, {dir: 'rtl'}, {strings});
    const [first, second] = await Promise.all(['1 von 5', '2 von 5'].map((name) => find(view, 'radio', name)));
    await find(view, 'button', 'a.png entfernen');
    expect(first.getBoundingClientRect().left).to.be.above(second.getBoundingClientRect().left);
    expect(view.text()).to.include('Datei wählen');
  });
});
