// The day on which a region's week begins, by the Unicode CLDR. Firefox cannot be asked.
const SUNDAY = `AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN JM JP KE KH KR LA
  MH MM MO MT MX MZ NI NP PA PE PH PK PR PT PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW`;
const SATURDAY = "AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY";

/**
 * A locale's language and its region, or else the likeliest. Devices write more than the standard
 * allows, such as "en_US", "en-US@posix" and "eng-US-f000", and `Intl` refuses those.
 * @param {string} written
 */
export function readLocale(written) {
  const [tag] =
    written.replaceAll("_", "-").match(/^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?/) ?? [];
  return new Intl.Locale(tag ?? "und").maximize();
}

/**
 * @param {string} locale Such as "en-GB" or "ja".
 * @returns {number} As `Date` counts them: Sunday is 0.
 */
export function firstWeekday(locale) {
  const { region = "none" } = readLocale(locale);
  if (SUNDAY.includes(region)) return 0;
  return SATURDAY.includes(region) ? 6 : 1;
}
