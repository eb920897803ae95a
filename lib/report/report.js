"use strict";

// Lets each drawing be saved as a file.
function offerSaving(figure, index) {
  const drawing = figure.querySelector("svg");
  if (!drawing) return;
  const button = document.createElement("button");
  button.className = "save";
  button.textContent = "Save SVG";
  button.addEventListener("click", () => {
    const text = new XMLSerializer().serializeToString(drawing);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    link.download = `${figure.closest("[id]").id}-figure-${index + 1}.svg`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
  figure.append(button);
}

// A cell's words, without those in its drawing.
function wordsOf(cell) {
  return (cell.querySelector("p") ?? cell).textContent.toLowerCase();
}

// Rows that tie stay in the order of their ranks.
function enableSorting(table, rows) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const keyed = rows.map((row) => {
        const cell = row.cells[column];
        return { row, key: "key" in cell.dataset ? Number(cell.dataset.key) : wordsOf(cell) };
      });
      keyed.sort((a, b) => sign * ((a.key > b.key) - (a.key < b.key)));
      keyed.forEach(({ row }) => table.tBodies[0].append(row));
    });
  });
}

// A row is shown if it holds every word that was typed.
function enableSearch(section, rows) {
  const input = section.querySelector("input");
  const texts = rows.map((row) => [...row.cells].map(wordsOf).join(" "));
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    rows.forEach((row, index) => {
      row.hidden = !words.every((word) => texts[index].includes(word));
    });
    const shown = rows.filter((row) => !row.hidden).length;
    section.querySelector("output").value = words.length ? `${shown} of ${rows.length}` : "";
  });
}

document.querySelectorAll("figure").forEach(offerSaving);
for (const table of document.querySelectorAll("table")) {
  const rows = [...table.tBodies[0].rows];
  enableSorting(table, rows);
  enableSearch(table.closest("section"), rows);
}
