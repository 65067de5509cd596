// The text, its findings and the two switches, kept current while files are saved.

const switches = { english: $("header [name=english]"), findings: $("header [name=findings]") };
let lastNotes = givenNotes;

function placedBlocks() {
  const lineOf = (block) => +block.dataset.line + +block.closest("[data-offset]").dataset.offset;
  return [...page.querySelectorAll("[data-line]")].map((block) => ({ block, line: lineOf(block) }));
}

// A piece that a save has only moved is not rendered again, so its errors get their new lines here.
function numberErrors() {
  for (const number of page.querySelectorAll("[data-row]:not(.english *)")) {
    const line = String(+number.dataset.row + +number.closest(".page > .piece").dataset.moved);
    if (number.textContent !== line) number.textContent = line;
  }
}

// The browser skips a piece that is out of view, but only once it knows its true height.
const afterFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
async function measure(pieces) {
  if (!live) return;
  for (const piece of pieces) piece.classList.remove("measured");
  await afterFrame();
  for (const piece of pieces) piece.classList.add("measured");
}

// For a save. The page may be empty for a moment while an editor writes it.
function atSameHeight(change) {
  const top = scrollY;
  main.style.minHeight = `${top + innerHeight - main.offsetTop}px`;
  change();
  if (scrollY !== top) scrollTo(scrollX, top);
}

// For a change that moves the text: the first block in view stays where it is.
function atSameText(change) {
  measure([...page.children]);
  const top = ({ block }) => block.getBoundingClientRect().top;
  const first = scrollY > 0 && placedBlocks().find((placed) => top(placed) >= main.offsetTop);
  const before = first && top(first);
  change();
  const again = first && placedBlocks().find(({ line }) => line === first.line);
  if (!again) return;
  main.style.minHeight = `${scrollY + top(again) - before + innerHeight - main.offsetTop}px`;
  scrollBy(0, top(again) - before);
}

// The server leaves out the text of the pieces in `shown`.
function showPieces(pieces, shown) {
  const keys = new Set(pieces.map((piece) => piece.key));
  for (const old of [...page.children]) if (!keys.has(old.dataset.key)) old.remove();
  pieces.forEach((piece, index) => {
    let element = page.children[index];
    if (element?.dataset.key !== piece.key) {
      element = page.insertBefore(shown.get(piece.key)?.cloneNode(true) ?? make("div", "piece"), element ?? null);
      if (piece.html) element.innerHTML = piece.html;
      element.dataset.key = piece.key;
      pairUp(element);
      measure([element]);
    }
    Object.assign(element.dataset, { offset: piece.line_offset, moved: piece.moved });
  });
  while (page.children.length > pieces.length) page.lastChild.remove();
  numberErrors();
  document.title = page.querySelector("h1")?.textContent ?? path;
}

let hasEnglish = false;
async function loadPieces() {
  const english = switches.english.checked;
  const shown = new Map([...page.children].map((piece) => [piece.dataset.key, piece]));
  const show = (pieces) => {
    const isSave = english === hasEnglish;
    (isSave ? atSameHeight : atSameText)(() => {
      showPieces(pieces, shown);
      if (!isSave && lastNotes) showNotes(lastNotes);
    });
    hasEnglish = english;
  };
  await ask("pieces", show, { shown: [...shown.keys()].join(" "), ...(english && { english: "on" }) });
}

function showNotes(notes) {
  lastNotes = notes;
  const count = switches.findings.nextElementSibling;
  count.textContent = notes.length;
  count.className = ["error", "warning"].find((level) => notes.some((note) => note.severity === level)) ?? "";
  for (const old of page.querySelectorAll(".finding")) old.remove();
  const blocks = placedBlocks().sort((a, b) => a.line - b.line);
  for (const note of [...notes].reverse()) {
    const place = make("b", "", note.place);
    const box = make("div", `finding ${note.severity}-level`, place, note.message, make("i", "", note.rule));
    const block = blocks.findLast(({ line }) => line <= note.line)?.block;
    if (block?.matches("li, tr")) (block.querySelector(":scope > td:last-child, :scope > .pair > .own") ?? block).append(box);
    else if (block) (block.closest("a") ?? block).after(box);
    else page.firstChild.prepend(box);
  }
}

function setUpSwitches() {
  for (const [name, input] of Object.entries(switches)) {
    if (!input) continue;
    if (live && sessionStorage[name]) input.checked = sessionStorage[name] === "true";
    const apply = () => document.body.classList.toggle(`with-${name}`, input.checked);
    apply();
    input.addEventListener("change", () => {
      atSameText(apply);
      if (!live) return;
      sessionStorage[name] = input.checked;
      if (name === "english" && input.checked) loadPieces().then(showOutline);
    });
  }
}

// The text comes first. All else waits until it is on the screen.
async function refresh() {
  if (path) await loadPieces();
  await afterFrame();
  showOutline();
  ask("pages", showPages);
  if (path) ask("notes", (notes) => atSameText(() => showNotes(notes)));
}

// A browser keeps only six connections to a server, so a hidden tab gives up its own.
let events, state;
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/-/events");
  events.onerror = () => ($("header").dataset.offline = words.offline);
  events.onmessage = ({ data }) => {
    delete $("header").dataset.offline;
    if (data === state) return;
    if (state && !path) location.reload();
    state = data;
    refresh();
  };
}

setUpSwitches();
[...page.children].forEach(pairUp);
numberErrors();
if (givenNotes) showNotes(givenNotes);
if (live) {
  setUpSidebar();
  listen();
  addEventListener("resize", () => measure([...page.children]));
  document.addEventListener("visibilitychange", listen);
}
// For `--screenshot`, in which nobody can scroll a wide formula.
addEventListener("load", () => {
  for (const box of live || innerWidth <= 860 ? [] : main.querySelectorAll("div.formula")) {
    if (box.scrollWidth > box.clientWidth) box.style.fontSize = `${(96 * box.clientWidth) / box.scrollWidth}%`;
  }
  document.documentElement.dataset.height = document.body.offsetHeight;
});
