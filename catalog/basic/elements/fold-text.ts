/** The accents of Latin, Greek, Cyrillic, Hebrew and Arabic. In other scripts a mark makes another letter. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g;

/** Letters that people type as plainer ones, though Unicode does not take them apart. */
const PLAIN_LETTERS: Record<string, string> = {
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ς: 'σ',
  '’': "'",
};

/** Text as a filter compares it: without case or accents. Passing through upper case makes ß into ss, and ı into i. */
export const foldText = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .toUpperCase()
    .toLowerCase()
    .replace(/[æœøłđðħς’]/g, (letter) => PLAIN_LETTERS[letter]);
