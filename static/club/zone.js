// Offers the browser's own time zone to somebody who is signing up.

const select = document.querySelector("select[data-guess-zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (select instanceof HTMLSelectElement && !select.querySelector("[selected]")) {
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}
