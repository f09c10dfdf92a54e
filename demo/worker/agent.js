// A scripted agent that counts primes, and reports as it goes.

const CATALOG = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';
const LIMITS = [100_000, 1_000_000, 10_000_000];
const REPORTS = 50;

const message = (kind, body) => ({version: 'v0.9', [kind]: {surfaceId: 'primes', ...body}});
const status = (value) => message('updateDataModel', {path: '/status', value});
const spell = (number) => number.toLocaleString('en');

const components = [
  {id: 'root', component: 'Card', child: 'form'},
  {id: 'form', component: 'Column', children: ['title', 'limit', 'count', 'status']},
  {id: 'title', component: 'Text', text: 'Count the primes', variant: 'h2'},
  {
    id: 'limit',
    component: 'ChoicePicker',
    label: 'Up to',
    value: {path: '/limit'},
    displayStyle: 'chips',
    options: LIMITS.map((limit) => ({label: spell(limit), value: String(limit)})),
  },
  {
    id: 'count',
    component: 'Button',
    variant: 'primary',
    child: 'label',
    action: {event: {name: 'count', context: {limit: {path: '/limit'}}}},
  },
  {id: 'label', component: 'Text', text: 'Count'},
  {id: 'status', component: 'Text', text: {path: '/status'}},
];

function isPrime(number) {
  for (let divisor = 2; divisor * divisor <= number; divisor++) if (number % divisor === 0) return false;
  return true;
}

function count(limit, port) {
  let primes = 0;
  for (let number = 2; number <= limit; number++) {
    if (isPrime(number)) primes++;
    if (number % (limit / REPORTS) === 0) port.postMessage(status(`${spell(primes)} so far, at ${spell(number)}…`));
  }
  port.postMessage(status(`There are **${spell(primes)}** primes up to ${spell(limit)}.`));
}

self.onmessage = ({ports: [port]}) => {
  port.onmessage = ({data: {action}}) =>
    action?.name === 'count' && count(Number(action.context.limit[0] ?? LIMITS[0]), port);
  port.postMessage([
    message('createSurface', {catalogId: CATALOG}),
    message('updateDataModel', {value: {limit: [String(LIMITS[1])], status: 'The worker is ready.'}}),
    message('updateComponents', {components}),
  ]);
};
