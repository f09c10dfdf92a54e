// What the page's scripted agent sends: a report on a made-up shop.

const PRODUCTS = {Espresso: 14.5, 'Filter blend': 12, Decaf: 13.25, 'Hand grinder': 49, 'Pour-over kettle': 64};
const CHANNELS = ['Shop', 'Online', 'Shop', 'Wholesale', 'Online', 'Shop', 'Shop'];
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun'];

const orders = Array.from({length: 10_000}, (_, index) => {
  const [product, price] = Object.entries(PRODUCTS)[(index * index + (index >> 2)) % 5];
  const day = new Date(Date.UTC(2026, 0, 1 + 181 * (index / 10_000) ** 0.8));
  const quantity = 1 + ((index * 7 + (index >> 5)) % 6);
  const channel = CHANNELS[(index * (1 + (day.getUTCMonth() % 3)) + (index >> 3)) % 7];
  return {
    order: `#${10_001 + index}`,
    date: day.toJSON().slice(0, 10),
    product,
    channel,
    quantity,
    total: price * quantity,
  };
});

const revenue = (test) => orders.filter(test).reduce((sum, {total}) => sum + total, 0);
const months = MONTHS.map((month, index) => ({
  month,
  ...Object.fromEntries(
    CHANNELS.map((name) => [name, revenue(({date, channel}) => channel === name && +date.slice(5, 7) === index + 1)]),
  ),
}));
const products = Object.keys(PRODUCTS).map((name) => ({name, revenue: revenue(({product}) => product === name)}));

const money = {format: 'currency', currency: 'EUR', decimals: 0};
const components = [
  {id: 'root', component: 'Column', children: ['charts', 'goalCard', 'ordersCard']},
  {id: 'charts', component: 'Row', children: ['monthsCard', 'productsCard']},
  ...['months', 'products'].map((id) => ({id: `${id}Card`, component: 'Card', child: id})),
  {id: 'months', component: 'Chart', variant: 'line', title: 'Revenue by month', rows: {path: '/months'}, ...money},
  {
    id: 'products',
    component: 'Chart',
    variant: 'pie',
    title: 'Revenue by product',
    rows: {path: '/products'},
    ...money,
  },
  {id: 'goalCard', component: 'Card', child: 'goal'},
  {id: 'goal', component: 'Progress', label: 'Goal for the year', value: revenue(() => true), max: 1_600_000},
  {id: 'ordersCard', component: 'Card', child: 'ordersColumn'},
  {id: 'ordersColumn', component: 'Column', children: ['orders', 'rating', 'status']},
  {
    id: 'orders',
    component: 'Table',
    title: '10,000 orders',
    rows: {path: '/orders'},
    sortBy: 'date',
    columns: [
      {field: 'order'},
      {field: 'date', format: 'date'},
      {field: 'product'},
      {field: 'channel'},
      {field: 'quantity'},
      {field: 'total', format: 'currency', currency: 'EUR'},
    ],
    rowAction: {event: {name: 'open', context: {order: {path: 'order'}}}},
  },
  {
    id: 'rating',
    component: 'Rating',
    label: 'Was this report useful?',
    value: {path: '/stars'},
    action: {event: {name: 'rate', context: {stars: {path: '/stars'}}}},
  },
  {id: 'status', component: 'Text', variant: 'caption', text: {path: '/status'}, accessibility: {live: 'polite'}},
];

const message = (kind, body) => ({version: 'v0.9', [kind]: {surfaceId: 'report', ...body}});

export const report = [
  message('createSurface', {catalogId: 'demo/shop'}),
  message('updateDataModel', {value: {orders, months, products, stars: 0, status: 'Press a row or a star.'}}),
  message('updateComponents', {components}),
];

export const answer = ({name, context}) =>
  message('updateDataModel', {
    path: '/status',
    value: `The agent heard: ${name === 'open' ? `open order ${context.order}` : `${context.stars} of 5`}.`,
  });
