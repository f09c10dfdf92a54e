import {expect} from 'chai';
import {text, update, write} from '../../../support/messages.js';
import {find, violations} from '../../../support/visitor.js';
import {until} from '../../../support/until.js';
import {box, one, show} from './support.js';

const PICTURE = '/demo/gallery/lake.svg';
const fontSize = (element) => parseFloat(getComputedStyle(element).fontSize);

describe('Text', () => {
  it('has real headings on a falling scale, and a small caption', async () => {
    const sizes = [];
    for (const variant of ['h1', 'h2', 'h3', 'h4', 'h5']) {
      const view = await one('Text', {text: '# Tides', variant});
      expect(view.$(variant).textContent).to.equal('Tides');
      sizes.push(fontSize(view.$(variant)));
    }
    expect(sizes).to.eql([...new Set(sizes)].sort((a, b) => b - a));
    expect(fontSize((await one('Text', {text: 'Small', variant: 'caption'})).$('[part=text]'))).to.be.below(16);
  });

  it('changes variant in place', async () => {
    const view = await one('Text', {text: 'One\n\nTwo\n\nThree\n'});
    await view.push(update([text('root', 'Title', {variant: 'h2'})]));
    expect(view.$('[part=text]').innerHTML).to.equal('<h2>Title</h2>');
    await view.push(update([text('root', 'One\n\nTwo\n\nThree\n')]));
    expect(view.$('[part=text]').innerHTML).to.equal('<p>One</p><p>Two</p><p>Three</p>');
  });

  it('holds a line, and no empty heading, until its data comes', async () => {
    const view = await one('Text', {text: {path: '/title'}, variant: 'h2'});
    expect(view.$('h2')).to.equal(null);
    expect(box(view.element).height).to.be.above(16);
    await view.push(write('/title', 'Tides'));
    await find(view, 'heading', 'Tides');
  });

  it('keeps long words, code and wide tables inside its width', async () => {
    const long = 'x'.repeat(200);
    const view = await one('Text', {text: `${long}\n\n    ${long}\n\n|a|b|\n|-|-|\n|${long}|c|`});
    expect(view.$$('pre, table')).to.have.length(2);
    expect(view.element.scrollWidth).to.equal(400);
    expect(await violations(view.element)).to.eql([]);
  });

  it('refuses at once what would take seconds to lay out, and draws long text in any script', async () => {
    const hostile = ['aא'.repeat(200_000), `a${'\u0301'.repeat(100_000)}`, 'ب'.repeat(50_000), 'aкα中'.repeat(50_000)];
    for (const words of hostile) {
      for (const view of [await one('Text', {text: words}), await one('CheckBox', {label: words, value: false})]) {
        expect([view.errors.map(({code}) => code), view.text().length < 100]).to.eql([['LIMIT_EXCEEDED'], true]);
      }
    }
    const spelt = await one('Text', {text: 'a&#1488;'.repeat(50_000)});
    expect([spelt.errors.length, spelt.text().includes('א')]).to.eql([1, false]);
    for (const line of [
      'הגרסה החדשה של Node יצאה בשנת 2027. ',
      '東京都の天気は晴れ、気温は20度です。',
      'สวัสดีครับวันนี้อากาศดี ',
    ]) {
      expect((await one('Text', {text: `${line.repeat(5)}\n\n`.repeat(200)})).errors).to.eql([]);
    }
  });

  it('draws an endless paragraph whole, in pieces that can skip layout', async () => {
    const words = 'word '.repeat(200_000).trim();
    for (const start of ['', '*A* ']) {
      const view = await one('Text', {text: start + words});
      expect(view.$('[part=text]').textContent === start.replaceAll('*', '') + words).to.equal(true);
      expect(view.$$('span').at(-1).textContent.length).to.be.below(20_002);
      expect(getComputedStyle(view.$$('span').at(-1)).contentVisibility).to.equal('auto');
    }
  });

  it('draws one of many small marks in pieces too', async () => {
    const view = await one('Text', {text: 'Some **bold** words. '.repeat(5000).trim()});
    expect(view.$('[part=text]').textContent === 'Some bold words. '.repeat(5000).trim()).to.equal(true);
    expect(view.$$('span > strong')).to.have.length(5000);
    expect(view.$$('span').filter(({textContent}) => textContent.length > 20_000)).to.eql([]);
  });

  it('keeps each time, date, telephone number and amount in a sentence on one line', async () => {
    const figures = ['7:00 PM', '8:30 p.m.', '2027-03-05', '+1 (555) 010-2233', '1 200,50 €', '9,90 €', '-$12.50'];
    for (const start of ['Say', '*Say*']) {
      const view = await one('Text', {text: `${start} ${figures.join(' or ')}, in 2027 300 times`});
      view.element.style.width = '50px';
      expect(view.$('[part=text]').textContent).to.equal(`Say ${figures.join(' or ')}, in 2027 300 times`);
      const drawn = view.$$('bdi').map((figure) => [figure.textContent, figure.getClientRects().length]);
      expect(drawn).to.eql(figures.map((figure) => [figure, 1]));
    }
  });

  it('cuts a text that is slow to lay out when no surface has refused it', async () => {
    const reports = [];
    const element = new window.A2UI.BasicText();
    element.a2ui = {...element.a2ui, report: (code) => reports.push(code)};
    element.text = 'aא'.repeat(200_000);
    await element.updateComplete;
    expect([reports, element.textContent.length]).to.eql([['LIMIT_EXCEEDED'], 2001]);
  });

  it('orders each text by its own script', async () => {
    const view = await one('Text', {text: 'שלום!'});
    const left = (index) => {
      const range = new Range();
      range.setStart(view.$('[part=text]').firstChild, index);
      range.setEnd(view.$('[part=text]').firstChild, index + 1);
      return box(range).left;
    };
    expect(left(4)).to.be.below(left(3));
  });
});

describe('Icon', () => {
  const shape = (view) => view.$('path').getAttribute('d');

  it('draws every name of the catalog inside its box', async () => {
    const catalog = await (await fetch('/catalog/basic/catalog.json')).json();
    const names = catalog.components.Icon.properties.name.anyOf[0].enum;
    const view = await one('Icon', {name: {path: '/name'}}, {name: 'no such icon'});
    const unknown = shape(view);
    expect(view.text()).to.equal('');
    expect(names).to.have.length(59);
    for (const name of names) {
      await view.push(write('/name', name));
      const {x, y, width, height} = view.$('path').getBBox();
      expect(shape(view), name).not.to.equal(unknown);
      expect(Math.min(x, y), name).to.be.at.least(0);
      expect(Math.max(x + width, y + height), name).to.be.within(12, 24);
    }
  });

  it('understands Material spellings', async () => {
    for (const [name, spelling] of Object.entries({
      locationOn: 'location_on',
      play: 'play_arrow',
      shoppingCart: 'Shopping-Cart',
    })) {
      expect(shape(await one('Icon', {name: {path: '/name'}}, {name: spelling}))).to.equal(
        shape(await one('Icon', {name})),
      );
    }
  });

  it('takes any name, literal as when bound', async () => {
    for (const name of ['task_alt', 'no such icon']) {
      const literal = await one('Icon', {name});
      expect(shape(literal)).to.equal(shape(await one('Icon', {name: {path: '/name'}}, {name})));
      expect(literal.errors).to.eql([]);
    }
  });

  it('fills a path of its own', async () => {
    const view = await one('Icon', {name: {svgPath: 'M2 2h20v20z'}});
    expect(shape(view)).to.equal('M2 2h20v20z');
    expect(getComputedStyle(view.$('path')).fill).not.to.equal('none');
  });

  it('is decorative unless it has a label', async () => {
    expect((await one('Icon', {name: 'lock'})).$('svg').getAttribute('aria-hidden')).to.equal('true');
    const view = await one('Icon', {name: 'lock', accessibility: {label: 'Private'}});
    expect(view.$('svg[role=img]:not([aria-hidden])').getAttribute('aria-label')).to.equal('Private');
  });
});

describe('Image', () => {
  const sizes = {
    icon: [24, 24],
    avatar: [40, 40],
    smallFeature: [100, 100],
    mediumFeature: [300, 200],
    largeFeature: [400, 267],
    header: [400, 200],
  };
  for (const [variant, size] of Object.entries(sizes)) {
    it(`is ${size.join(' by ')} as ${variant}`, async () => {
      const view = await one('Image', {url: PICTURE, variant, description: 'A lake'});
      await until(() => view.$('img').naturalWidth);
      expect([box(view.$('img')).width, box(view.$('img')).height].map(Math.round)).to.eql(size);
      expect(view.$('img')).to.include({alt: 'A lake', referrerPolicy: 'no-referrer'});
    });
  }

  it('takes each fit', async () => {
    for (const fit of ['contain', 'cover', 'fill', 'none', 'scaleDown']) {
      const view = await one('Image', {url: PICTURE, fit, variant: 'avatar'});
      expect(getComputedStyle(view.$('img')).objectFit).to.equal(fit.replace('D', '-d'));
    }
  });

  it('keeps one size while awaited, failed and loaded', async () => {
    const view = await one('Image', {url: {path: '/url'}, fit: 'cover', description: 'A lake'});
    const {height} = box(view.element);
    expect(height).to.be.above(100);
    await view.push(write('/url', '/missing.png'));
    await until(() => view.$('[part=fallback] svg'));
    expect(view.$('[part=fallback]').getAttribute('aria-label')).to.equal('A lake');
    expect(box(view.element).height).to.equal(height);
    await view.push(write('/url', PICTURE));
    await until(() => view.$('img').naturalWidth);
    expect(box(view.element).height).to.equal(height);
    expect(view.errors).to.eql([]);
  });

  it('shows the fallback for a refused address', async () => {
    const view = await one('Image', {url: 'javascript:void 0'});
    expect(view.$('img')).to.equal(null);
    expect(view.$('[part=fallback] svg')).not.to.equal(null);
  });
});

describe('media that waits for consent', () => {
  for (const [component, more] of Object.entries({Image: {variant: 'header'}, Video: {}, AudioPlayer: {}})) {
    it(`${component} keeps its space, and requests nothing`, async () => {
      const near = await one(component, {url: PICTURE, ...more});
      const far = await one(component, {url: 'https://media.example/a', ...more});
      const height = (view) => box(view.$('[part=surface] > [class*=a2ui-]:has(> [part])')).height;
      expect(box(far.$('[part=fallback]').parentElement).height).to.equal(height(near));
      expect([far.$('[src]'), far.$$('[part=fallback] svg').length]).to.eql([null, 1]);
      expect(await violations(far.element)).to.eql([]);
    });
  }
});

describe('Video and AudioPlayer', () => {
  it('show a poster that sends no referrer', async () => {
    const view = await one('Video', {url: '/film.webm', posterUrl: PICTURE}, {}, '1.0');
    await until(() => view.$('img').naturalWidth);
    expect(view.$('img').referrerPolicy).to.equal('no-referrer');
    expect(box(view.$('img')).toJSON()).to.eql(box(view.$('video')).toJSON());
  });

  it('name the audio by its description', async () => {
    const view = await one('AudioPlayer', {url: '/talk.wav', description: 'Episode 4'});
    expect(view.text()).to.equal('Episode 4');
    expect(view.$('audio').getAttribute('aria-label')).to.equal('Episode 4');
  });

  for (const component of ['Video', 'AudioPlayer']) {
    it(`${component} waits to be played, and says so if it cannot be`, async () => {
      const view = await show([{id: 'root', component, url: '/missing.webm'}]);
      const player = view.$('[part=player]');
      expect(player).to.include({controls: true, preload: 'none'});
      player.muted = true;
      player.load();
      player.play().catch(() => {});
      await until(() => view.text() === 'This could not be played.');
      expect(view.errors).to.eql([]);
    });
  }
});
