// A scripted agent that takes an order for coffee.
const version = 'v0.9';
const surfaceId = 'order';
const update = (components) => ({version, updateComponents: {surfaceId, components}});
const at = (name) => ({path: `/order/${name}`});
const text = (id, words, variant) => ({id, component: 'Text', text: words, variant});
const column = (id, children) => ({id, component: 'Column', children});
const needed = (name, message) => [{condition: {call: 'required', args: {value: at(name)}}, message}];
const input = (component, id, label, more) => ({id, component, label, value: at(id), ...more});
const button = (id, label, variant, context) => [
  {id, component: 'Button', child: `${id}_label`, variant, action: {event: {name: id, context}}},
  text(`${id}_label`, label),
];

const form = [
  {version, updateDataModel: {surfaceId, value: {order: {kilos: '1', roast: 3}}}},
  update([
    {id: 'root', component: 'Card', child: 'form'},
    column('form', ['title', 'tabs', 'agreed', 'buttons']),
    text('title', 'Order coffee beans', 'h2'),
    {
      id: 'tabs',
      component: 'Tabs',
      tabs: [
        {title: 'Beans', child: 'beans'},
        {title: 'Delivery', child: 'delivery'},
      ],
    },
    column('beans', ['kilos', 'roast']),
    input('TextField', 'kilos', 'Kilograms', {variant: 'number', checks: needed('kilos', 'Say how much you want.')}),
    input('Slider', 'roast', 'Roast', {min: 1, max: 5}),
    column('delivery', ['name', 'zip', 'note']),
    input('TextField', 'name', 'Name', {checks: needed('name', 'Say whom it is for.')}),
    input('TextField', 'zip', 'ZIP code', {validationRegexp: '^\\d{5}$', checks: needed('zip', 'Give a ZIP code.')}),
    input('TextField', 'note', 'Note for the driver', {variant: 'longText'}),
    input('CheckBox', 'agreed', 'I accept the terms', {checks: needed('agreed', 'Accept the terms to order.')}),
    {id: 'buttons', component: 'Row', children: ['send', 'terms']},
    ...button('send', 'Order', 'primary', {order: {path: '/order'}}),
    {id: 'terms', component: 'Modal', trigger: 'read', content: 'wording'},
    ...button('read', 'Terms'),
    text('wording', 'Beans are roasted to order, and cannot be returned.'),
  ]),
];

export const order = [{version, createSurface: {surfaceId}}, ...form];

export function answer({name}) {
  if (name === 'again') return form;
  if (name !== 'send') return [];
  const thanks = {call: 'formatString', args: {value: '**${/order/kilos} kg** is on its way to ${/order/name}.'}};
  return update([column('form', ['thanks', 'again']), text('thanks', thanks), ...button('again', 'Order more')]);
}
