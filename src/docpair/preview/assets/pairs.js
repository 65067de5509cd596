// Cuts the other language as a piece's templates say, and puts each stretch in one row with its partner.

const HOLDERS = "section, blockquote, ul, ol, dl, dd, .declaration, .container";
const HEADINGS = "h1, h2, h3, h4, h5, h6, .rubric";

// The blocks that are never cut, each with the line on which it starts.
function unitsOf(holder, units = []) {
  for (const element of holder.children) {
    if (element.matches(HOLDERS)) unitsOf(element, units);
    else if (!element.matches("template, .finding, span:empty")) {
      const placed = element.matches("[data-line]") ? element : element.querySelector("[data-line]");
      units.push({ element, line: placed && +placed.dataset.line });
    }
  }
  return units;
}

// A passage may start below the first line of its block, as a formula does.
function indexAt(units, line) {
  const start = units.findLast((unit) => unit.line && unit.line <= line)?.line;
  return Math.max(0, units.findIndex((unit) => unit.line === start));
}

// A heading with no partner goes with the text below it.
function boundary(units, line) {
  let index = indexAt(units, line);
  while (index > 1 && !units[index].element.matches(HEADINGS) && units[index - 1].isLoneHeading) index -= 1;
  return index;
}

function newRow() {
  const other = make("div", "english");
  other.lang = page.lang === "en" ? "zh-CN" : "en";
  return make("div", "pair", make("div", "own"), other);
}

// A row takes its block and what follows it, up to the next block that has a row.
function wrap(element, anchors) {
  const row = newRow();
  if (element.matches("li")) {
    row.firstChild.append(...element.childNodes);
    element.append(row);
    return row;
  }
  element.before(row);
  const goesOn = (next) => next && !anchors.has(next) && !next.matches(".pair, template");
  do row.firstChild.append(row.nextElementSibling);
  while (goesOn(row.nextElementSibling));
  return row;
}

function fill(cell, units) {
  for (const { element } of units) {
    const list = element.matches("li") && element.list;
    if (list && cell.lastChild?.original !== list) {
      const copy = Object.assign(list.cloneNode(), { original: list });
      if (list.matches("ol")) copy.start = element.number;
      cell.append(copy);
    }
    (list ? cell.lastChild : cell).append(element);
  }
}

function readTemplate(template) {
  const cuts = JSON.parse(template.dataset.cuts).map(([line, start, end, has]) => ({ line, start, end, has }));
  const units = unitsOf(template.content);
  const starts = new Set(cuts.flatMap((cut) => [cut.start, cut.end]));
  for (const unit of units) unit.isLoneHeading = unit.element.matches(HEADINGS) && !starts.has(unit.line);
  for (const list of template.content.querySelectorAll("ul, ol")) {
    [...list.children].forEach((item, index) => Object.assign(item, { list, number: (list.start ?? 1) + index }));
  }
  // Findings and the reader's place go by the page's own lines.
  for (const element of template.content.querySelectorAll("[data-line]")) delete element.dataset.line;
  for (const cut of cuts) {
    const [first, last] = [cut.start ? boundary(units, cut.start) : 0, cut.end ? boundary(units, cut.end) : Infinity];
    cut.units = cut.has === "page" ? [] : units.slice(first, last);
  }
  return cuts;
}

// A list that is one passage is one row. `anchors` counts the blocks with a row in each element.
function widened(block, anchors) {
  const holder = block.parentNode;
  const isWhole = holder.matches(HOLDERS) && !holder.matches("section") && anchors.get(holder) === 1;
  return isWhole && holder.firstElementChild === block ? widened(holder, anchors) : block;
}

function pairUp(piece) {
  const templates = [...piece.querySelectorAll(":scope > template")];
  if (!templates.length) return;
  if (!unitsOf(piece).length) piece.prepend(make("p", ""));
  const units = unitsOf(piece);
  const cuts = templates.flatMap(readTemplate);
  for (const cut of cuts) cut.block = units[indexAt(units, cut.line)].element;
  const anchors = new Map();
  for (const block of new Set(cuts.map((cut) => cut.block))) {
    for (let element = block; element !== piece; element = element.parentNode) {
      anchors.set(element, (anchors.get(element) ?? 0) + 1);
    }
  }
  for (const cut of cuts) cut.block = widened(cut.block, anchors);
  const rows = new Map();
  const lastRows = new Map();
  for (const { block, has, units } of cuts) {
    if (!rows.has(block)) rows.set(block, wrap(block, anchors));
    let row = rows.get(block);
    if (has === "other" && units.length) {
      const above = lastRows.get(block) ?? row;
      above.after((row = newRow()));
      lastRows.set(block, row);
      row.classList.add("only-other");
      row.firstChild.dataset.missing = words.onlyOther;
    }
    fill(row.lastChild, units);
  }
  for (const { block, has } of cuts) {
    const row = rows.get(block);
    if (has !== "page" || row.lastChild.hasChildNodes()) continue;
    row.classList.add("only-page");
    row.lastChild.dataset.missing = words.onlyPage;
  }
  for (const template of templates) template.remove();
}
