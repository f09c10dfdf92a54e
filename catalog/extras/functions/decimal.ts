// Arithmetic on numbers as they are written, so that 0.1 + 0.2 is 0.3. Only the result is rounded to binary.

/** `digits` times ten to the power of `exponent`. */
export interface Decimal {
  digits: bigint;
  exponent: number;
}

/** More than a JavaScript number can tell apart. */
const QUOTIENT_DIGITS = 40;

export const ZERO: Decimal = {digits: 0n, exponent: 0};
export const ONE: Decimal = {digits: 1n, exponent: 0};

export function toDecimal(number: number): Decimal {
  if (Number.isSafeInteger(number)) return {digits: BigInt(number), exponent: 0};
  const [mantissa, exponent = '0'] = String(number).split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return {digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length};
}

export function fromDecimal({digits, exponent}: Decimal): number {
  const number = Number(`${digits}e${exponent}`);
  if (!Number.isFinite(number)) throw new Error('The result is too large for a number.');
  return number;
}

const shifted = (digits: bigint, places: number): bigint => (places ? digits * 10n ** BigInt(places) : digits);

export function plus(a: Decimal, b: Decimal): Decimal {
  const exponent = Math.min(a.exponent, b.exponent);
  return {digits: shifted(a.digits, a.exponent - exponent) + shifted(b.digits, b.exponent - exponent), exponent};
}

export const minus = (a: Decimal, b: Decimal): Decimal => plus(a, {...b, digits: -b.digits});

export const times = (a: Decimal, b: Decimal): Decimal => ({
  digits: a.digits * b.digits,
  exponent: a.exponent + b.exponent,
});

export const over = (a: Decimal, b: Decimal): Decimal => ({
  digits: shifted(a.digits, QUOTIENT_DIGITS) / b.digits,
  exponent: a.exponent - b.exponent - QUOTIENT_DIGITS,
});
