import {expect} from 'chai';
import {write} from '../../support/messages.js';
import {until} from '../../support/until.js';
import {accessible, find, violations} from '../../support/visitor.js';
import {screen} from './support.js';

const TONES = ['neutral', 'info', 'success', 'warning', 'danger'];
const pictures = async (view) => (await accessible(view)).filter(({role}) => role === 'img');

describe('Badge, Alert and Stat', () => {
  for (const component of ['Badge("<b>", TONE)', 'Alert("<b>", "Text", TONE)', 'Stat("<b>", "1", "+2", TONE)']) {
    it(`tell each tone by a shape and a name: ${component}`, async () => {
      const source = `root = Column([${TONES.map((tone) => component.replace('TONE', `"${tone}"`))}])`;
      for (const style of ['color-scheme: light', 'color-scheme: dark; background: #111; color: #eee']) {
        const view = await screen(source, {style});
        const marks = await pictures(view);
        expect(marks.map(({name}) => name)).to.eql(['Information', 'Success', 'Warning', 'Problem']);
        expect(new Set(marks.map(({element}) => element.querySelector('path').getAttribute('d'))).size).to.equal(4);
        expect([view.$('b'), view.errors, await violations(view.element)]).to.eql([null, [], []]);
        view.element.remove();
      }
    });
  }

  it('keep a long figure whole and inside a narrow card', async () => {
    const view = await screen('root = Grid([Card(Stat("A", "$1,384,000")), Card(Stat("B", "12"))], 130)', {
      style: 'width: 320px',
    });
    const [long, short] = view.$$('[part=stat-value]');
    expect(long.scrollWidth).to.equal(long.clientWidth);
    expect(getComputedStyle(short).fontSize).to.equal('24px');
  });

  it('take a number for a text, 0 too', async () => {
    const view = await screen('root = Column([Stat("Open", 0, -2), Badge(0)])');
    expect([view.text(), view.errors]).to.eql(['Open 0 -2 0', []]);
  });

  it('follow a bound tone, and report one that is unknown', async () => {
    const view = await screen('$/tone = "success"\nroot = Alert("Payments", _, $/tone)');
    await find(view, 'img', 'Success');
    await view.push([write('/tone', 'down', 'v1.0')]);
    expect([await pictures(view), view.errors.length]).to.eql([[], 1]);
  });
});

describe('Timeline', () => {
  it("names each state, and writes dates in the page's language", async () => {
    const view = await screen(
      `root = Timeline([{title: "A", time: "2027-03-01", state: "done"}, {title: $/b, time: "Today", state: $/state},
        {title: "C", state: "pending"}])
      $/b = "B"
      $/state = "current"`,
      {lang: 'de'},
    );
    expect(view.text()).to.equal('A 01.03.2027 B Today C');
    expect((await pictures(view)).map(({name}) => name)).to.eql(['Done', 'In progress', 'Not yet']);
    expect([view.shown('[aria-current] [part=timeline-title]'), await violations(view.element)]).to.eql([['B'], []]);
  });

  it('counts its items against the limit', async () => {
    const view = await screen('root = Timeline($/items)');
    await view.push([write('/items', Array(50_000).fill('a'), 'v1.0')]);
    expect([view.$('li'), view.errors[0].code]).to.eql([null, 'LIMIT_EXCEEDED']);
  });
});

describe('Code', () => {
  const DIFF = `--- a/x.sql\n+++ b/x.sql\n@@ -1 +1 @@\n keep\n--- old note\n+${'<new> '.repeat(40)}`;
  const diff = () => screen(`root = Row([Code(${JSON.stringify(DIFF)}, "diff")])`);

  it('marks the lines of a diff, and scrolls within its place', async () => {
    const view = await diff();
    expect(view.$$('code > span').map(({part}) => part[0])).to.eql([
      'code-meta',
      'code-context',
      'code-removed',
      'code-added',
    ]);
    expect([view.$('code').textContent, view.element.scrollWidth]).to.eql([DIFF, 400]);
    expect(await violations(view.element)).to.eql([]);
  });

  it('counts its lines against the limit', async () => {
    const view = await screen('root = Code($/text, "diff")');
    await view.push([write('/text', '+a\n-b\n'.repeat(100_000), 'v1.0')]);
    expect([view.$('pre'), view.errors[0].code]).to.eql([null, 'LIMIT_EXCEEDED']);
  });

  it('copies its text, or says that it could not', async () => {
    const view = await diff();
    const copied = [];
    navigator.clipboard.writeText = async (text) => {
      if (copied.push(text) > 1) throw new Error('Not allowed');
    };
    await view.press('Copy');
    await view.press('Copied');
    delete navigator.clipboard.writeText;
    await until(() => view.text().includes('copy it by hand'));
    expect(copied).to.eql([DIFF, DIFF]);
  });
});
