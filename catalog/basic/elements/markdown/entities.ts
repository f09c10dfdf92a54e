// The named entities that models write. The build puts this in place of the parser's table of all 2,000.

// prettier-ignore
const CHARACTERS: Record<string, string> = {
  amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", vert: '|', ast: '*',
  nbsp: '\xa0', ensp: '\u2002', emsp: '\u2003', thinsp: '\u2009', shy: '\xad',
  ndash: '–', mdash: '—', hellip: '…', bull: '•', middot: '·', sect: '§', para: '¶', dagger: '†',
  lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', bdquo: '„', laquo: '«', raquo: '»', lsaquo: '‹', rsaquo: '›',
  iexcl: '¡', iquest: '¿', copy: '©', reg: '®', trade: '™', euro: '€', pound: '£', yen: '¥', cent: '¢',
  deg: '°', micro: 'µ', permil: '‰', times: '×', divide: '÷', plusmn: '±', minus: '−',
  le: '≤', ge: '≥', ne: '≠', asymp: '≈', approx: '≈', infin: '∞',
  frac12: '½', frac14: '¼', frac34: '¾', sup2: '²', sup3: '³',
  larr: '←', rarr: '→', uarr: '↑', darr: '↓', harr: '↔', rArr: '⇒', check: '✓', hearts: '♥', star: '☆', starf: '★',
  alpha: 'α', beta: 'β', Delta: 'Δ', mu: 'μ', pi: 'π', Omega: 'Ω',
  szlig: 'ß', aelig: 'æ', AElig: 'Æ', oelig: 'œ', oslash: 'ø', Oslash: 'Ø',
};

/** An accented letter is named by its letter and its accent, as in `&eacute;`. */
const ACCENTS: Record<string, string> = {
  grave: '\u0300',
  acute: '\u0301',
  circ: '\u0302',
  tilde: '\u0303',
  uml: '\u0308',
  ring: '\u030a',
  caron: '\u030c',
  cedil: '\u0327',
};

/** The character for one entity, or the entity itself if it is unknown. */
export function decodeEntity(entity: string): string {
  const name = entity.slice(1, -1);
  if (Object.hasOwn(CHARACTERS, name)) return CHARACTERS[name];
  const letter = `${name[0]}${ACCENTS[name.slice(1)]}`.normalize();
  return letter.length === 1 ? letter : entity;
}
