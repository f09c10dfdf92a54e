// What the scripted restaurant agent draws, as A2UI v0.9 messages.

const CATALOG = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';
const SEATS = ['Dining room', 'Terrace', 'Counter'];
export const LARGEST_PARTY = 8;
const DAY = 86_400_000;

export interface Booking {
  name: string;
  when: string;
  guests: number;
  seating: string[];
}

const message = (kind: string, surfaceId: string, body: object) => ({version: 'v0.9', [kind]: {surfaceId, ...body}});
const text = (id: string, text: unknown, variant?: string) => ({id, component: 'Text', text, variant});
const matches = (path: string, pattern: string) => ({call: 'regex', args: {value: {path}, pattern}});

export const create = (surfaceId: string) => message('createSurface', surfaceId, {catalogId: CATALOG});
export const write = (surfaceId: string, value: unknown, path = '/') =>
  message('updateDataModel', surfaceId, {path, value});
export const draw = (surfaceId: string, components: object[]) => message('updateComponents', surfaceId, {components});

export const blankBooking = (): Booking => ({
  name: '',
  when: `${new Date(Date.now() + DAY).toISOString().slice(0, 10)}T19:30`,
  guests: 2,
  seating: [SEATS[0]],
});

/** What is wrong with one field of a booking. */
export interface Objection {
  field: 'name' | 'when' | 'guests';
  message: string;
}

/** Why a booking cannot be taken, if it cannot. The form's checks are for the visitor; a server makes its own. */
export function objection({name, when, guests}: Partial<Booking>): Objection | undefined {
  if (typeof name !== 'string' || !name.trim()) return {field: 'name', message: 'Enter a name for the booking.'};
  const time = typeof when === 'string' ? Date.parse(when) : NaN;
  if (Number.isNaN(time)) return {field: 'when', message: 'Choose a date and a time.'};
  if (time < Date.now()) return {field: 'when', message: 'That time has passed. Choose a later one.'};
  if (!Number.isInteger(guests) || guests! < 1 || guests! > LARGEST_PARTY) {
    return {field: 'guests', message: `Tables seat 1 to ${LARGEST_PARTY}.`};
  }
}

const fields = {
  name: {
    id: 'name',
    component: 'TextField',
    label: 'Name',
    value: {path: '/name'},
    checks: [{condition: matches('/name', '\\S'), message: 'Enter a name for the booking.'}],
  },
  when: {
    id: 'when',
    component: 'DateTimeInput',
    label: 'Date and time',
    value: {path: '/when'},
    enableDate: true,
    enableTime: true,
    checks: [{condition: {call: 'required', args: {value: {path: '/when'}}}, message: 'Choose a date and a time.'}],
  },
  guests: {
    id: 'guests',
    component: 'Slider',
    label: 'Guests',
    value: {path: '/guests'},
    min: 1,
    max: LARGEST_PARTY,
    checks: [],
  },
};

/** The refused field, with one more check. It fails for the refused value alone, so it clears when that is changed. */
export function refusal(booking: Partial<Booking>, {field, message}: Objection): object[] {
  const refused = matches(`/${field}`, `^${RegExp.escape(String(booking[field] ?? ''))}$`);
  const check = {condition: {call: 'not', args: {value: refused}}, message};
  return [{...fields[field], checks: [...fields[field].checks, check]}];
}

/** The form, in the pieces in which it is streamed. */
export const formPieces: object[][] = [
  [
    {id: 'root', component: 'Card', child: 'form'},
    {id: 'form', component: 'Column', children: ['title', 'name', 'when', 'guests', 'seating', 'book']},
    text('title', 'Book a table', 'h2'),
  ],
  [fields.name, fields.when],
  [
    fields.guests,
    {
      id: 'seating',
      component: 'ChoicePicker',
      label: 'Seating',
      value: {path: '/seating'},
      displayStyle: 'chips',
      options: SEATS.map((seat) => ({label: seat, value: seat})),
    },
  ],
  [
    {
      id: 'book',
      component: 'Button',
      variant: 'primary',
      child: 'book_label',
      action: {
        event: {
          name: 'book',
          context: Object.fromEntries(Object.keys(blankBooking()).map((key) => [key, {path: `/${key}`}])),
        },
      },
    },
    text('book_label', 'Book table'),
  ],
];

/** A visitor's words, to stand in Markdown as they were typed. */
export const literally = (words: string) => words.replace(/[\\`*_~[\]<>&#]/g, '\\$&');

export function confirmation({name, when, guests, seating}: Booking): object[] {
  const seat = SEATS.find((known) => known === seating?.[0]) ?? SEATS[0];
  return [
    {id: 'root', component: 'Card', child: 'confirmation'},
    {id: 'confirmation', component: 'Column', children: ['booked', 'who', 'time', 'again']},
    text('booked', 'Your table is booked', 'h2'),
    text('who', `${literally(name.trim())}, party of ${guests}, ${seat.toLowerCase()}`),
    text('time', {call: 'formatDate', args: {value: when, format: 'EEEE, MMMM d, yyyy, h:mm a'}}),
    {id: 'again', component: 'Button', child: 'again_label', action: {event: {name: 'change'}}},
    text('again_label', 'Change booking'),
  ];
}

/** A line that shows the `icon` and `step` of its data model. */
export const progressLine: object[] = [
  {id: 'root', component: 'Row', align: 'center', children: ['icon', 'step']},
  {id: 'icon', component: 'Icon', name: {path: '/icon'}},
  text('step', {path: '/step'}, 'caption'),
];
