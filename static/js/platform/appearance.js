/**
 * Tells the stylesheet the settings that it draws by. The head's script does so before any paint.
 * @param {import("../api").Settings} settings
 */
export function applyAppearance({ theme, look, large_print, bare_clock, find_hour }) {
  const root = document.documentElement;
  root.dataset.theme = theme ?? "device";
  root.dataset.look = look ?? "green";
  root.classList.toggle("large-print", Boolean(large_print));
  root.classList.toggle("bare-clock", Boolean(bare_clock));
  root.classList.toggle("find-hour", Boolean(find_hour));
}
