// Follows a live report.html. It uses the page as a reader would, lets it
// reload itself, and then notes what it saw.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const shown = () => all("#findings > tbody > tr").filter((row) => row.offsetParent).map((row) => row.id);
  const sortById = () => (all("#findings > thead button")[3].click(), shown());
  const choose = (name, value) => {
    const field = document.getElementById("filters").elements[name];
    field.value = value;
    field.dispatchEvent(new Event("input"));
    return shown();
  };
  const tryFilter = (name, value) => [choose(name, value), choose(name, "")][0];

  if (!sessionStorage.seen) {
    const ids = shown();
    sessionStorage.seen = JSON.stringify({
      ids,
      title: document.title,
      elements: all("img, b, script").length,
      heading: texts("h1")[0],
      plots: all("figure polyline").length,
      findings: Object.fromEntries(ids.map((id) => [id, {
        paragraphs: texts(`[id="${id}"] p`),
        listings: texts(`[id="${id}"] pre`),
        values: all(`[id="${id}"] .values tr`).map((row) => [...row.cells].map((cell) => cell.textContent)),
      }])),
      start: texts("#start")[0],
      passes: all("#passes tr").map((row) => [...row.cells].map((cell) => cell.textContent)),
      marked: ["del", "ins"].map((tag) => ids.map((id) => texts(`[id="${id}"] ${tag}`))),
      generators: all("#generators tr").map((row) => [...row.cells].map((cell) => cell.textContent)),
      byWord: tryFilter("words", ids[1].toUpperCase()),
      byStanding: tryFilter("standing", "fixed"),
      byDate: tryFilter("since", "2001-01-10"),
      sorted: sortById(),
      reversed: sortById(),
      beforeReload: choose("standing", "new"),
    });
    timePasses();
  } else {
    const seen = { ...JSON.parse(sessionStorage.seen), afterReload: shown() };
    document.body.appendChild(document.createElement("output")).textContent = JSON.stringify(seen);
  }
}
