// What the scripted restaurant agent draws, as A2UI v0.9 messages.

const CATALOG = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';
const SEATS = ['Dining room', 'Terrace', 'Counter'];
const LARGEST_PARTY = 8;
const DAY = 86_400_000;

export interface Booking {
  name: string;
  when: string;
  guests: number;
  seating: string[];
}

const message = (kind: string, surfaceId: string, body: object) => ({version: 'v0.9', [kind]: {surfaceId, ...body}});
const text = (id: string, text: unknown, variant?: string) => ({id, component: 'Text', text, variant});
const required = (path: string, message: string) => [{condition: {call: 'required', args: {value: {path}}}, message}];

export const create = (surfaceId: string) => message('createSurface', surfaceId, {catalogId: CATALOG});
export const remove = (surfaceId: string) => message('deleteSurface', surfaceId, {});
export const write = (surfaceId: string, value: object) => message('updateDataModel', surfaceId, {value});
export const draw = (surfaceId: string, components: object[]) => message('updateComponents', surfaceId, {components});

export const blankBooking = (): Booking => ({
  name: '',
  when: `${new Date(Date.now() + DAY).toISOString().slice(0, 10)}T19:30`,
  guests: 2,
  seating: [SEATS[0]],
});

/** Why a booking cannot be taken, if it cannot. The form's checks are for the visitor; a server makes its own. */
export function objection({name, when, guests}: Partial<Booking>): string | undefined {
  if (typeof name !== 'string' || !name.trim()) return 'The booking needs a name.';
  if (typeof when !== 'string' || Number.isNaN(Date.parse(when))) return 'The booking needs a date and a time.';
  if (typeof guests !== 'number' || guests < 1 || guests > LARGEST_PARTY) return `Tables seat 1 to ${LARGEST_PARTY}.`;
}

/** The form, in the pieces in which it is streamed. */
export const formPieces: object[][] = [
  [
    {id: 'root', component: 'Card', child: 'form'},
    {id: 'form', component: 'Column', children: ['title', 'name', 'when', 'guests', 'seating', 'book']},
    text('title', 'Book a table', 'h2'),
  ],
  [
    {
      id: 'name',
      component: 'TextField',
      label: 'Name',
      value: {path: '/name'},
      checks: required('/name', 'Enter a name for the booking.'),
    },
    {
      id: 'when',
      component: 'DateTimeInput',
      label: 'Date and time',
      value: {path: '/when'},
      enableDate: true,
      enableTime: true,
      checks: required('/when', 'Choose a date and a time.'),
    },
  ],
  [
    {id: 'guests', component: 'Slider', label: 'Guests', value: {path: '/guests'}, min: 1, max: LARGEST_PARTY},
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
      checks: [...required('/name', 'Enter a name first.'), ...required('/when', 'Choose a date first.')],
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

export function confirmation({name, when, guests, seating}: Booking): object[] {
  const party = Math.round(guests);
  const seat = SEATS.find((known) => known === seating?.[0]) ?? SEATS[0];
  return [
    {id: 'root', component: 'Card', child: 'confirmation'},
    {id: 'confirmation', component: 'Column', children: ['booked', 'who', 'time', 'again']},
    text('booked', 'Your table is booked', 'h2'),
    text('who', `${name.trim()}, party of ${party}, ${seat.toLowerCase()}`),
    text('time', {call: 'formatDate', args: {value: when, format: 'EEEE, MMMM d, h:mm a'}}),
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
