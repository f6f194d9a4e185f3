// Figures as people read them.
/** @import { Format } from '../shapes.js' */
import { language } from './words.js';

/**
 * @param {Format | undefined} format
 * @returns {Intl.NumberFormatOptions}
 */
function style(format) {
  if (format?.style === 'percent') return { style: 'percent', maximumFractionDigits: 2 };
  if (format?.currency) return { style: 'currency', currency: format.currency, currencyDisplay: 'narrowSymbol' };
  return format?.style === 'currency' ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 21 };
}

/**
 * The source's text is passed on as text, so no digit of a long number is lost.
 * @param {string} text
 * @param {Format} [format]
 */
export function figure(text, format) {
  if (!Number.isFinite(Number(text))) return text;
  const decimals = format?.decimals;
  const digits = decimals == null ? {} : { maximumSignificantDigits: undefined, minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return new Intl.NumberFormat(language.get(), { ...style(format), ...digits }).format(/** @type {`${number}`} */ (text));
}

/** @type {(value: number, format?: Format) => string} */
export const short = (value, format) =>
  new Intl.NumberFormat(language.get(), { ...style(format), notation: 'compact', maximumSignificantDigits: 3 }).format(value);
