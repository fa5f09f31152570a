// Reads the device's locale, and finds the day on which its week begins.

// The regions whose week begins on Sunday or Saturday, from the Unicode CLDR. They are listed here
// because Firefox's `Intl` does not provide this information.
const SUNDAY = `AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN JM JP KE KH KR LA
  MH MM MO MT MX MZ NI NP PA PE PH PK PR PT PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW`;
const SATURDAY = "AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY";

/**
 * Parses a locale, and fills in the likeliest region if it has none. Devices report non-standard
 * forms that `Intl` rejects, such as "en_US", "en-US@posix" and "eng-US-f000", so only the valid
 * prefix is used.
 * @param {string} written The locale as the device reports it.
 */
export function readLocale(written) {
  const [tag] =
    written.replaceAll("_", "-").match(/^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?/) ?? [];
  return new Intl.Locale(tag ?? "und").maximize();
}

/**
 * @param {string} locale A locale such as "en-GB" or "ja".
 * @returns {number} The first day of the week, numbered as in `Date`: Sunday is 0.
 */
export function firstWeekday(locale) {
  const { region = "none" } = readLocale(locale);
  if (SUNDAY.includes(region)) return 0;
  return SATURDAY.includes(region) ? 6 : 1;
}
