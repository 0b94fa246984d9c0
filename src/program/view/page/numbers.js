// Whole numbers of any size, for people and for plots.

/** @param {bigint | string} number */
export function grouped(number) {
  const text = String(number);
  const sign = text.startsWith("-") ? 1 : 0;
  const head = sign + ((text.length - sign - 1) % 3) + 1;
  return text.slice(0, head) + text.slice(head).replace(/.../g, ",$&");
}

/** @param {number} exponent */
export function raised(exponent) {
  return String(exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
}

/** To base 10; -Infinity for 0. @param {bigint} number */
export function logarithm(number) {
  const text = String(number);
  return Math.log10(Number(text.slice(0, 17))) + Math.max(text.length - 17, 0);
}

/** Spells leading × 10^exponent. @param {number} leading @param {number} exponent */
export function rounded(leading, exponent) {
  if (leading === 0 || exponent < 5) {
    return grouped(String(Math.round(leading * 10 ** Math.min(exponent, 5))));
  }
  const [digits, carry] = leading.toExponential(2).split("e").map(Number);
  return `${digits === 1 ? "" : `${digits}×`}10${raised(exponent + carry)}`;
}

/** Every digit, after its magnitude if it is long. @param {string} number */
export function exact(number) {
  const magnitude = rounded(Number(number.slice(0, 6)) / 1e5, number.length - 1);
  return number.length > 15 ? `≈ ${magnitude}\n${grouped(number)}` : grouped(number);
}
