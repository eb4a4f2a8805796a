const filter = document.querySelector("#filter");
const search = filter.querySelector("input");
const state = filter.querySelector("select");
const rows = [...document.querySelectorAll("tbody tr")].map((element) => ({
  element,
  text: element.textContent.toLowerCase(),
  marks: ["", ...element.dataset.marks.split(" ")],
}));

function applyFilter() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const { element, text, marks } of rows) {
    element.hidden = !marks.includes(state.value) || !words.every((word) => text.includes(word));
  }
  const shown = rows.filter(({ element }) => !element.hidden).length;
  filter.querySelector("output").value = `${shown} of ${rows.length} shown`;
}

// A square leads to its row, which the filter may be hiding.
document.querySelector(".specs").addEventListener("click", ({ target }) => {
  if (target.hash && document.querySelector(target.hash).hidden) {
    search.value = state.value = "";
    applyFilter();
  }
});
filter.addEventListener("input", applyFilter);
filter.hidden = false;
applyFilter();
