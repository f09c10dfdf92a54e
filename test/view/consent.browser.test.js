// The state in which third-party media waits. What is requested, and when, is in urls.page.test.js.
import {expect} from 'chai';
import {common, list, load, object, surfaceOf} from '../catalog/custom/support.js';
import {column, surface, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {click, find, violations} from '../support/visitor.js';

describe('media that waits', () => {
  it('keeps its space, fits a small screen and passes axe', async () => {
    const hosts = ['a-rather-long-name-for-a-host.pictures.example', 'b.example', 'c.example', 'd.example'];
    const images = hosts.map((host) => ({id: host, component: 'Image', url: `https://${host}/a`, description: 'Hall'}));
    const film = {id: 'film', component: 'Video', url: 'https://b.example/tour.mp4'};
    const view = await mount(surface([column('root', [...hosts, 'film']), ...images, film]), {
      style: 'width: 320px',
    });
    await find(view, 'button', `Show media from ${hosts.slice(0, 3).join(', ')}, +1`);
    expect(view.$$('[src]')).to.eql([]);
    expect(view.$$('[part~=image]').every((image) => image.offsetHeight > 20)).to.equal(true);
    expect(view.element.scrollWidth).to.be.at.most(320);
    expect([await violations(view.element), view.errors]).to.eql([[], []]);
  });

  it('is named truly while rows come and go', async () => {
    const root = {id: 'root', component: 'List', children: {path: '/rows', componentId: 'row'}};
    const row = (host, id = host) => ({id, url: `https://${host}.example/${id}.png`});
    const rows = ['1', '2', '3', '4'].map((id) => row('a', id));
    const view = await mount(surface([root, {id: 'row', component: 'Image', url: {path: 'url'}}], {rows}));
    const lines = [];
    for (const message of [
      write('/rows/4', row('b')),
      write('/rows', [...rows.slice(1), row('b')]),
      write('/rows/1/url', 'https://c.example/film.mp4'),
      write('/rows', rows.slice(3)),
      write('/rows', []),
    ]) {
      await view.push(message);
      lines.push(view.$('[part=consent]')?.textContent);
    }
    expect(lines).to.eql([
      'Show pictures from a.example, b.example',
      'Show pictures from a.example, b.example',
      'Show media from a.example, b.example, c.example',
      'Show pictures from a.example',
      undefined,
    ]);
  });

  it("is kept from a page's own elements too, and a press leaves out what is hidden", async () => {
    class Maybe extends HTMLElement {
      static a2uiOptions = {placesChildren: true};
      a2uiUpdate() {
        this.replaceChildren(...(this.shown ? [this.child] : []));
      }
    }
    customElements.define('own-maybe', Maybe);
    customElements.define('own-album', class extends HTMLElement {});
    await load('a2ui-catalog');
    await A2UI.defineCatalog({
      schema: {
        catalogId: 'albums',
        components: {
          Album: object({items: list(object({imageUrl: common('DynamicString'), href: common('DynamicString')}))}),
          Maybe: object({shown: common('DynamicBoolean'), child: common('ComponentId')}),
        },
      },
      elements: {Album: 'own-album', Maybe: 'own-maybe'},
      extends: A2UI.basicCatalog,
    });
    const item = (id) => ({imageUrl: `https://${id}.example/a`, href: `https://${id}.example/`});
    const album = (id) => ({id, component: 'Album', items: [item(id)]});
    const maybe = {id: 'maybe', component: 'Maybe', shown: {path: '/shown'}, child: 'b'};
    const view = await mount(surfaceOf('albums', [column('root', ['a', 'maybe']), album('a'), maybe, album('b')]));
    const albums = () => view.$$('own-album').map(({items, a2ui}) => [items[0].imageUrl, a2ui.mediaWaiting]);
    expect([albums(), view.$('own-album').items[0].href]).to.eql([[[undefined, true]], 'https://a.example/']);

    await click(await find(view, 'button', 'Show pictures from a.example'));
    await view.push(write('/shown', true));
    expect(albums()).to.eql([
      ['https://a.example/a', false],
      [undefined, true],
    ]);
    await find(view, 'button', 'Show pictures from b.example');
  });
});
