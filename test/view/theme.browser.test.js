import {expect} from 'chai';
import {button, column, create, text, update} from '../support/messages.js';
import {mount} from '../support/mount.js';

const components = [
  {id: 'root', component: 'Card', child: 'all'},
  column('all', ['words', 'go', 'more']),
  text('words', 'Words'),
  ...button('go', 'Go', {}, {variant: 'primary'}),
  ...button('more', 'More', {}, {variant: 'borderless'}),
];
const themed = (theme, style = '') => mount([create({theme}), update(components)], {style});
const legacy = (styles, style = '') =>
  mount(
    [
      {
        surfaceUpdate: {
          surfaceId: 'main',
          components: [{id: 'root', component: {Text: {text: {literalString: 'Hi'}}}}],
        },
      },
      {beginRendering: {surfaceId: 'main', root: 'root', styles}},
    ],
    {style},
  );
const styleOf = (view, part) => getComputedStyle(view.$(`[part~=${part}]`));

/** The red, green and blue that a colour is painted as. */
function painted(color) {
  const context = document.createElement('canvas').getContext('2d');
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

function contrast(...colors) {
  const [dark, light] = colors
    .map((color) => painted(color).map((byte) => (byte <= 10 ? byte / 3294 : ((byte / 255 + 0.055) / 1.055) ** 2.4)))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
    .sort((a, b) => a - b);
  return light / dark;
}

describe('the theme', () => {
  it("inherits the page's font and follows its colour scheme", async () => {
    const view = await themed({}, 'font: 20px monospace; color-scheme: dark');
    expect(styleOf(view, 'primary-control')).to.include({fontFamily: 'monospace', fontSize: '20px'});
    expect(Math.max(...painted(styleOf(view, 'card').backgroundColor))).to.be.below(60);
  });

  for (const scheme of ['light', 'dark']) {
    it(`keeps text readable with any primary colour in ${scheme}`, async () => {
      const levels = ['00', '77', 'bb', 'ff'];
      for (const primaryColor of levels.flatMap((r) => levels.flatMap((g) => levels.map((b) => `#${r}${g}${b}`)))) {
        const view = await themed({primaryColor}, `color-scheme: ${scheme}`);
        const {color, backgroundColor} = styleOf(view, 'primary-control');
        expect(painted(backgroundColor)).to.eql(painted(primaryColor));
        expect(contrast(color, backgroundColor), primaryColor).to.be.at.least(4.5);
        const card = styleOf(view, 'card').backgroundColor;
        expect(contrast(styleOf(view, 'borderless-control').color, card), primaryColor).to.be.at.least(4.5);
        view.element.remove();
      }
    });
  }

  it("lets the page's tokens win over the agent's theme", async () => {
    const view = await themed({primaryColor: '#000080'}, '--a2ui-primary: #ff0; --a2ui-radius: 3px');
    const {color, backgroundColor, borderRadius} = styleOf(view, 'primary-control');
    expect([painted(backgroundColor), painted(color), borderRadius]).to.eql([[255, 255, 0], [0, 0, 0], '3px']);
    expect(styleOf(await legacy({font: 'Georgia'}, '--a2ui-font: monospace'), 'text').fontFamily).to.equal('monospace');
  });

  it("uses the agent's font", async () => {
    expect(styleOf(await legacy({font: "'Source Sans 3', serif"}), 'text').fontFamily).to.match(
      /^"Source Sans 3", serif/,
    );
  });

  it('leaves out a value that is not a plain colour or font', async () => {
    for (const value of ['red; display: none', 'url(/leak)', 'var(--secret)', '"a\\', '#0000']) {
      const view = await legacy({primaryColor: value, font: value});
      expect(view.text()).to.equal('Hi');
      expect(view.$('[part=surface]').style.length, value).to.equal(0);
    }
  });

  it("shows the agent's name and icon", async () => {
    const view = await themed({agentDisplayName: 'Concierge', iconUrl: '/demo/icon.svg'});
    expect(view.$('[part=agent]').textContent).to.equal('Concierge');
    expect(view.$('[part=agent] img').getBoundingClientRect().width).to.equal(20);
  });

  it('reports a refused icon once, however often the settings change', async () => {
    const view = await themed({iconUrl: 'javascript:void 0'});
    view.element.lang = 'de';
    await view.element.updateComplete;
    expect(view.errors.map(({path}) => path)).to.eql(['/theme/iconUrl']);
  });

  it('can be restyled by parts', async () => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('a2ui-surface::part(card) {padding: 1px} a2ui-surface::part(primary-control) {padding: 2px}');
    document.adoptedStyleSheets = [sheet];
    const view = await themed({});
    const paddings = [styleOf(view, 'card').padding, styleOf(view, 'primary-control').padding];
    document.adoptedStyleSheets = [];
    expect(paddings).to.eql(['1px', '2px']);
  });
});
