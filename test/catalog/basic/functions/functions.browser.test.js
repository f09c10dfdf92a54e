import {expect} from 'chai';
import {column, surface, text, write} from '../../../support/messages.js';
import {mount} from '../../../support/mount.js';

const format = (id, value) => text(id, {call: 'formatString', args: {value}});

describe('The basic functions in a surface', () => {
  it('format for the language of the page', async () => {
    const template = "${formatDate(value: ${/day}, format: 'EEEE d MMMM')}: ${formatNumber(value: ${/count})}";
    const view = await mount(surface([format('root', template)], {day: '2027-03-01', count: '1234.5'}), {lang: 'de'});
    expect(view.text()).to.equal('Montag 1 März: 1.234,5');
  });

  it('answer a pattern that backtracking cannot, and refuse one past the limit on steps', async () => {
    const components = [
      column('root', ['answer', 'other']),
      format('answer', "Name: ${regex(value: ${/name}, pattern: '^([A-Za-z]+ ?)+$')}"),
      text('other', 'Still here'),
    ];
    const view = await mount(surface(components, {name: `${'a'.repeat(5000)}!`}));
    expect(view.text()).to.equal('Name: false Still here');
    await view.push(write('/name', 'a'.repeat(1_000_000)));
    expect(view.errors[0].message).to.include('"steps"');
    expect(view.text()).to.include('Still here');
  });
});
