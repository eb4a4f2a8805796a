const filter = /** @type {HTMLElement} */ (document.querySelector("#filter"));
const search = /** @type {HTMLInputElement} */ (filter.querySelector("input"));
const state = /** @type {HTMLSelectElement} */ (filter.querySelector("select"));
const count = /** @type {HTMLOutputElement} */ (filter.querySelector("output"));
const rows = [...document.querySelectorAll("tr")]
  .filter((element) => element.dataset.marks)
  .map((element) => ({
    element,
    text: element.innerText.toLowerCase(),
    marks: ["", ...(element.dataset.marks ?? "").split(" ")],
  }));

function applyFilter() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const { element, text, marks } of rows) {
    element.hidden = !marks.includes(state.value) || !words.every((word) => text.includes(word));
  }
  count.value = `${rows.filter(({ element }) => !element.hidden).length} of ${rows.length} shown`;
}

// A square leads to its row, which the filter may be hiding.
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && document.getElementById(target.hash.slice(1))?.hidden) {
    search.value = state.value = "";
    applyFilter();
  }
});
filter.addEventListener("input", applyFilter);
filter.hidden = false;
applyFilter();
