import {expect} from 'chai';
import {surface, text, write} from '../../../../support/messages.js';
import {mount} from '../../../../support/mount.js';

const bound = (value) => surface([text('root', {path: '/text'})], {text: value});

describe('Markdown in a surface', () => {
  it('keeps the selection while the agent writes on', async () => {
    let written = 'Pick **these** words';
    const view = await mount(bound(written));
    getSelection().selectAllChildren(view.$('strong'));
    for (const more of [' and more', '\n\n- one', '\n- two\n\n', '[A link](https://example.org/)']) {
      await view.push(write('/text', (written += more)));
      expect(String(getSelection())).to.equal('these');
    }
    expect(view.$$('li')).to.have.length(2);
    expect(view.$('a').href).to.equal('https://example.org/');
    expect(view.errors).to.deep.equal([]);
  });

  it('tells the page of pathological text, and formats the next text again', async () => {
    const view = await mount(bound('['.repeat(300_000)));
    expect(view.errors.map(({code}) => code)).to.deep.equal(['LIMIT_EXCEEDED']);
    await view.push(write('/text', '*fine*'));
    expect(view.$('em').textContent).to.equal('fine');
  });

  it('counts its elements against the limit on instances', async () => {
    const view = await mount(bound('- item\n'.repeat(50)), {}, {limits: {instances: 20}});
    expect(view.errors[0].message).to.include('"instances"');
    expect(view.$('li')).to.equal(null);
    expect(view.text()).to.include('- item');
  });
});
