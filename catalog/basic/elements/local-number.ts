// Numbers as a visitor types and reads them, in the page's language. In data they are plain decimal strings.
import {plainSigns, readNumber, toNumber, toPlainDigits} from '../../../src/protocol/coerce.ts';
import {intl} from '../functions/intl.ts';

const LONGEST = 100;

/** The zeros of the scripts whose digits keyboards type: Arabic, Persian, Devanagari, Bengali, Thai and Myanmar. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0x1040];

/** A currency or percent sign may stand at either end, but not inside: "1€50" is not 150. */
const TYPED_NUMBER = /^[ $£¥€₹%]*([+-]?)[ $£¥€₹]*([\d.,][\d.,' ]*?)[ $£¥€₹%٪]*$/;

function marksOf(locale: string): {decimal: string; group: string} {
  const parts = intl(Intl.NumberFormat, {numberingSystem: 'latn'}, {locale}).formatToParts(1234567.5);
  const mark = (type: string) => parts.find((part) => part.type === type)?.value ?? '';
  return {decimal: mark('decimal'), group: mark('group')};
}

function toLatin(character: string, decimal: string): string {
  const code = character.charCodeAt(0);
  const zero = ZEROS.find((each) => code >= each && code <= each + 9);
  if (zero) return String(code - zero);
  return {'٫': decimal, '。': '.', '٬': ' '}[character] ?? character;
}

/** The plain decimal string for typed text. Undefined if it is no number, or could be either of two. */
export function readLocalNumber(text: string, locale: string): string | undefined {
  if (text.length > LONGEST) return undefined;
  const {decimal, group} = marksOf(locale);
  const plain = plainSigns(text)
    .replace(/[^ -~]/g, (character) => toLatin(character, decimal))
    .replace(/[\u061c\u200e\u200f]/g, '');
  const [, sign, digits] = TYPED_NUMBER.exec(plain) ?? [];
  if (!digits) return undefined;
  const other = decimal === '.' ? ',' : '.';
  // Where the language has no use for the other mark, that is a decimal one too, unless it may be one of thousands.
  const foreign = other !== group && digits.includes(other) && !digits.includes(decimal);
  if (foreign && /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return undefined;
  const read = toPlainDigits(digits, foreign ? other : decimal);
  return read && (sign === '-' ? `-${read}` : read);
}

/**
 * What a field stores for typed text. Text that is no number is kept, so that the field is not taken for empty. If
 * others would read a number in it, as in "1.200" on a French page, it gets a question mark.
 */
export function storedNumber(text: string, locale: string): string {
  return readLocalNumber(text, locale) ?? text.trim() + (readNumber(text) === undefined ? '' : '?');
}

/** A plain number with the language's decimal mark. Any other text is shown as it is. */
export function showLocalNumber(value: string, locale: string): string {
  const number = toNumber(value);
  if (number === undefined) return value;
  const plain = /e/i.test(value) ? number.toLocaleString('en', {useGrouping: false, maximumFractionDigits: 20}) : value;
  return plain.replace('.', marksOf(locale).decimal);
}
