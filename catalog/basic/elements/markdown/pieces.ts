// Where text needs elements for the sake of layout alone.

/** A longer paragraph is drawn in pieces, so that those which are off screen can skip layout. */
export const LONGEST_RUN = 50_000;

/** Figures with a space or a dash inside, at which a line could break, or right-to-left text turn them round. */
const FIGURES = [
  /\d\d?(?::\d\d){0,2} [ap](?:m\b|\.m\.)/, // 7:00 PM
  /\d{4}-\d\d-\d\d/, // 2027-03-05
  /\+\d[\d ()-]{6,16}\d/, // +1 (555) 010-2233
  /-?[$€£¥]?\d{1,3}(?: \d{3}\b){1,4}(?:[.,]\d{1,6})?(?: €)?/, // 1 200,50
  /-?\d[\d.,]{0,14} €/, // 12,50 €
  /-[$€£¥]\d(?:[\d.,]{0,14}\d)?/, // -$12.50
];
const FIGURE = new RegExp(String.raw`(?<![\w.,-])(${FIGURES.map(({source}) => source).join('|')})`, 'i');

/** Every second part is such a figure, which a `<bdi>` keeps on one line and in its order. */
export const splitAtFigures = (text: string): string[] => (FIGURE.test(text) ? text.split(FIGURE) : [text]);

/** Cuts after a line or a word where it can. */
export const piecesOf = (text: string): string[] =>
  text.match(/[^]{1,20000}$|[^]{10000,20000}\n|[^]{1,20000}\s|[^]{1,20000}/gu) ?? [];
