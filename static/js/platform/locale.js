/**
 * A locale's language and its region, or else the likeliest. Devices write more than the standard
 * allows, such as "en_US" and "en-US@posix", and `Intl` refuses those.
 * @param {string} written
 */
export function readLocale(written) {
  const [tag] =
    written.replaceAll("_", "-").match(/^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?/) ?? [];
  return new Intl.Locale(tag ?? "und").maximize();
}
