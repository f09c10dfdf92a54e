// A browser lays out most text in linear time. It takes quadratic time over text that keeps changing its direction or
// script, and over an endless word of joined letters or of accents.

const SHORT = 200;
const RIGHT_TO_LEFT = 2;
const OTHER_RIGHT_TO_LEFT = new Set([0x200f, 0x202b, 0x202e, 0x2067, 0xd802, 0xd803, 0xd83a]);
const BEYOND_LATIN = /[\u0300-\u1dff\u200b-\u200f\u202a-\u202e\u2060-\uffff]/;

/** Roughly how the browser divides text into runs: 0 for what joins any, else a number for each script. */
function scriptOf(code: number): number {
  if (code < 0x30 || (code >= 0x3a && code <= 0x40) || (code >= 0x2010 && code <= 0x2027)) return 0;
  if (code < 0x370 || (code >= 0x1e00 && code <= 0x1eff)) return 1;
  if (isRightToLeft(code)) return RIGHT_TO_LEFT;
  if (code >= 0xdc00 && code <= 0xdfff) return 0;
  const isEastAsian = (code >= 0x3000 && code <= 0xd7ff) || code >= 0xff00;
  return isEastAsian ? 3 : Math.floor(code / 0x100) + 1;
}

/** Letters, their presentation forms, the first halves of those beyond 16 bits, and the marks that set a direction. */
const isRightToLeft = (code: number): boolean =>
  (code >= 0x590 && code <= 0x8ff) ||
  (code >= 0xfb1d && code <= 0xfdff) ||
  (code >= 0xfe70 && code <= 0xfefc) ||
  OTHER_RIGHT_TO_LEFT.has(code);

/** Accents, and the scripts whose words are shaped as a whole. */
const isShaped = (code: number): boolean => code >= 0x300 && (code < 0x3000 || (code >= 0xfb00 && code < 0xff00));

const START = {text: '', script: 0, changes: 0, word: 0, words: 0};
/** How the last scan ended, so that a text which grows is scanned only where it is new. */
let last = START;

/**
 * What a text costs to lay out beyond its length, in characters of plain text. It is next to nothing for what people
 * write, in any language.
 */
export function layoutCost(text: string): number {
  if (text.length <= SHORT) return 0;
  const known = last.text && text.slice(0, last.text.length) === last.text ? last : START;
  if (known === START && !BEYOND_LATIN.test(text)) return 0;
  let {script, changes, word, words} = known;
  for (let index = known.text.length; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const next = scriptOf(code) || script;
    if (next !== script) changes += next === RIGHT_TO_LEFT || script === RIGHT_TO_LEFT ? 1 : 1 / 4;
    script = next;
    if (code <= 0x20) word = 0;
    else if (isShaped(code)) {
      word++;
      // The sum over a long word is the square of its length.
      if (word > SHORT) words += 2 * word;
    }
  }
  last = {text, script, changes, word, words};
  return Math.floor(200 * changes + (changes ** 2 + words) / 15);
}
