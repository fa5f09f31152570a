/**
 * Tells the stylesheet the settings: a class for each that is on, such as `large-print`, and an
 * attribute for each of the others, such as `data-look`. The head's script does so before any paint.
 * @param {Api.Settings} settings
 */
export function applyAppearance(settings) {
  const root = document.documentElement;
  for (const [name, value] of Object.entries(settings)) {
    if (typeof value === "boolean") root.classList.toggle(name.replace(/_/g, "-"), value);
    else root.dataset[name] = `${value}`;
  }
}
