// Sorts and filters the table of findings, and keeps a live page fresh. The
// reader's choices stand in the address, so a reload or a link keeps them.
const table = document.getElementById("findings");
const rows = [...table.tBodies[0].rows];
const headers = [...table.tHead.rows[0].cells];
const filters = document.getElementById("filters");
const choices = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

function remember(name, value) {
  if (value) choices.set(name, value);
  else choices.delete(name);
  history.replaceState(null, "", `#${choices}`);
}

function filter() {
  const { words, standing, since } = filters.elements;
  const wanted = words.value.toLowerCase().split(/\s+/);
  const start = since.value ? new Date(`${since.value}T00:00`) / 1000 : 0;
  for (const row of rows)
    row.hidden =
      !wanted.every((word) => row.dataset.words.toLowerCase().includes(word)) ||
      !["", row.dataset.standing].includes(standing.value) ||
      row.dataset.changed < start;
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
}

function sort(column, direction) {
  for (const other of headers) other.removeAttribute("aria-sort");
  headers[column].setAttribute("aria-sort", direction);
  const key = (row) => row.cells[column].dataset.key ?? row.cells[column].textContent;
  const sign = direction === "ascending" ? 1 : -1;
  const order = (a, b) => sign * key(a).localeCompare(key(b), "en", { numeric: true });
  table.tBodies[0].append(...[...rows].sort(order));
}

function openLinkedFinding() {
  const row = rows.find((row) => `#${row.id}` === location.hash);
  if (row) row.querySelector("details").open = true;
}

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    const shifted = new Date(date - date.getTimezoneOffset() * 60_000);
    time.textContent = shifted.toISOString().slice(0, 16).replace("T", " ");
    time.title = date.toString();
  }
}

function followCampaign() {
  const silence = Date.now() - new Date(document.querySelector("#updated time").dateTime);
  document.getElementById("activity").textContent =
    silence < 5 * 60_000 ? "Running." : "It was running then, and has not been heard from since.";
  setInterval(() => {
    const isInUse = document.querySelector("details[open]") || filters.contains(document.activeElement);
    if (!isInUse) location.reload();
  }, 20_000);
}

for (const field of filters.elements) {
  field.value = choices.get(field.name) ?? "";
  field.addEventListener("input", () => {
    remember(field.name, field.value);
    filter();
  });
}
filters.addEventListener("submit", (event) => event.preventDefault());
headers.forEach((header, column) => {
  header.querySelector("button").addEventListener("click", () => {
    const direction = header.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
    remember("sort", `${column} ${direction}`);
    sort(column, direction);
  });
});
addEventListener("hashchange", openLinkedFinding);

const [column, direction] = (choices.get("sort") ?? "").split(" ");
if (/^\d$/.test(column) && headers[column]) sort(column, direction);
filter();
openLinkedFinding();
showLocalTimes();
if ("live" in document.body.dataset) followCampaign();
