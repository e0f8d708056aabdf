// Sorts and filters the table of findings.
const table = document.getElementById("findings");
const rows = [...table.tBodies[0].rows];
const headers = [...table.tHead.rows[0].cells];

document.getElementById("filter").addEventListener("input", (event) => {
  const words = event.target.value.toLowerCase().split(/\s+/);
  for (const row of rows)
    row.hidden = !words.every((word) => row.dataset.words.toLowerCase().includes(word));
});

headers.forEach((header, column) => {
  header.querySelector("button").addEventListener("click", () => {
    const ascending = header.getAttribute("aria-sort") !== "ascending";
    for (const other of headers) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const key = (row) => row.cells[column].textContent;
    const order = (a, b) => key(a).localeCompare(key(b), "en", { numeric: true });
    table.tBodies[0].append(...[...rows].sort((a, b) => (ascending ? order(a, b) : order(b, a))));
  });
});
