/**
 * Tells the stylesheet the settings: a class for each that is on, such as `large-print`, and an
 * attribute for each of the others, such as `data-look`. The head's script calls this too, so the
 * first paint is right.
 * @param {Api.Settings} settings
 */
export function applyAppearance(settings) {
  const root = document.documentElement;
  for (const [name, value] of Object.entries(settings)) {
    if (typeof value === "boolean") root.classList.toggle(name.replace(/_/g, "-"), value);
    else root.dataset[name] = `${value}`;
  }
  // The browser's own bars have a colour for each of the device's themes.
  const theme = settings.theme ?? "device";
  for (const bar of document.querySelectorAll("meta[data-scheme]")) {
    const scheme = bar.getAttribute("data-scheme");
    const ifChosen = theme === scheme ? "all" : "not all";
    bar.setAttribute("media", theme === "device" ? `(prefers-color-scheme: ${scheme})` : ifChosen);
  }
}
