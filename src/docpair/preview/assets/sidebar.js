// The lists of pages, the outline and the search.

const nameOf = (file) => file.replace(/(__upper)?(_cn)?\.(rst|md)$/, "");
const titleOf = (file) => (file.startsWith("api/paddle/") ? nameOf(file).slice(4).replace(/(?<!Overview)_en$/, "").replaceAll("/", ".") : nameOf(file));

function pageLink(file, text = titleOf(file), anchor = "") {
  const link = make("a", file === path && !anchor ? "current" : "", text);
  return Object.assign(link, { href: "/" + encode(file.replace(/\.\w+$/, ".html")) + (anchor && "#" + anchor), title: file });
}

// A folder's entries are made when it opens, since the tree has thousands of pages.
function folderEntries(files, prefix) {
  const names = files.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
  const folders = [...new Set(names.filter((name) => name.includes("/")).map((name) => name.split("/")[0]))];
  const entries = folders.map((name) => {
    const folder = make("details", "", make("summary", "", name));
    const fill = () => folder.append(...folderEntries(files, `${prefix}${name}/`));
    folder.open = path.startsWith(`${prefix}${name}/`);
    if (folder.open) fill();
    else folder.addEventListener("toggle", fill, { once: true });
    return folder;
  });
  return [...entries, ...names.filter((name) => !name.includes("/")).map((name) => pageLink(prefix + name, nameOf(name)))];
}

const lists = Object.fromEntries(["named", "outline", "all"].map((name) => [name, make("section", name)]));
const showList = (name, links) => lists[name].replaceChildren(...(links.length ? [make("h2", "", words[name]), ...links] : []));
let allPages = [];

function revealCurrent() {
  const current = lists.all.querySelector(".current");
  if (current) lists.all.scrollTop = current.offsetTop - lists.all.clientHeight / 2;
}

function showPages({ named, all }) {
  showList("named", named.slice(0, 50).map((file) => pageLink(file)));
  if (all.join() !== allPages.join()) {
    showList("all", folderEntries(all, ""));
    revealCurrent();
  }
  allPages = all;
  showResults();
}

// Methods are titles at any depth. The subsections that every method repeats would drown them.
function showOutline() {
  const headings = [...page.querySelectorAll("h2, h3, h4")].filter((heading) => !heading.closest(".english"));
  const [modules, parameters] = [/^paddle\.([a-z_]\w*\.)*/, /(?<=\w) ?[(（].*/];
  const name = (heading) => heading.textContent.replace(parameters, "").replace(modules, "");
  const isMember = (heading) => /^[A-Za-z_][\w. ]*$/.test(name(heading));
  const isListed = (heading) => heading.matches("h2") || (path.startsWith("api/") ? isMember(heading) : heading.matches("h3"));
  const links = headings.filter(isListed).map((heading) => {
    const link = make("a", heading.matches("h2") ? "" : "inner", name(heading));
    link.href = "#" + (heading.id || heading.closest("section")?.id);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      document.body.classList.remove("with-menu");
      heading.scrollIntoView();
    });
    return link;
  });
  const top = lists.outline.scrollTop;
  showList("outline", links);
  lists.outline.scrollTop = top;
}

async function showResults() {
  const query = nav.querySelector("input").value.trim();
  const show = (hits) => {
    const links = hits.map((hit) => {
      const link = pageLink(hit.page, hit.name, hit.anchor);
      link.append(make("small", "", make("bdi", "", hit.page)));
      return link;
    });
    nav.querySelector(".results").replaceChildren(...(query && !links.length ? [make("p", "", words.nothing)] : links));
  };
  await ask("search", show, { for: query });
}

function setUpSidebar() {
  const input = nav.querySelector("input");
  nav.querySelector(".lists").append(...Object.values(lists));
  input.addEventListener("input", showResults);
  input.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    await showResults();
    nav.querySelector(".results a")?.click();
  });
  $("header .menu").addEventListener("click", () => {
    document.body.classList.toggle("with-menu");
    revealCurrent();
  });
}
