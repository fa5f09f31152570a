/**
 * Exposes the settings to CSS on the `html` element: a class for each switch that is on, such as
 * `large-print`, and an attribute for each other setting, such as `data-look`. head.js calls this
 * too, so that the first paint already has the right appearance.
 * @param {Api.Settings} settings
 */
export function applyAppearance(settings) {
  const root = document.documentElement;
  for (const [name, value] of Object.entries(settings)) {
    if (typeof value === "boolean") root.classList.toggle(name.replace(/_/g, "-"), value);
    else root.dataset[name] = `${value}`;
  }
  // The page has a light and a dark `theme-color` tag for the browser's toolbars. Enable the one
  // for the chosen theme, or let the device's colour scheme decide.
  const theme = settings.theme ?? "device";
  for (const bar of document.querySelectorAll("meta[data-scheme]")) {
    const scheme = bar.getAttribute("data-scheme");
    const ifChosen = theme === scheme ? "all" : "not all";
    bar.setAttribute("media", theme === "device" ? `(prefers-color-scheme: ${scheme})` : ifChosen);
  }
}
