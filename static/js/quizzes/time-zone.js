// Picks the browser's time zone for a host who has not picked one yet.

const field = document.querySelector("select[data-guess]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (field && [...field.options].some(({ value }) => value === timeZone)) field.value = timeZone;
