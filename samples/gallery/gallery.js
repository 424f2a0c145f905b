// Shows the sample that the address names after its #, running, with its source beside it.

const FIRST_SAMPLE = "meadow";
/** @type {Record<string, string[] | undefined>} */
const ARGUMENTS = { image: ["pictures/crowd.png"] };

/** By the class that gives each its colour. */
const TOKENS = {
  comment: /\/\*[^]*?\*\/|\/\/.*/,
  text: /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|(?<=#include )<.*>/,
  directive: /^#\w+/,
  gesso: /\b(?:gesso|GESSO)_\w+/,
  keyword: /\b(?:break|case|const|continue|else|enum|for|if|in|layout|out|return|sizeof|static|struct|switch|typedef|uniform|while)\b/, // eslint-disable-line max-len
  number: /\b\d[\w.]*/,
};
const TOKEN = new RegExp(
  Object.values(TOKENS).map(({ source }) => `(${source})`).join("|"),
  "gm",
);

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {string} address */
async function load(address) {
  const response = await fetch(address);
  if (!response.ok) {
    throw new Error(`${address} cannot be loaded: the server answered with ${response.status}.`);
  }
  return response.text();
}

/** @param {string} source */
function colour(source) {
  const parts = [];
  let end = 0;
  for (const match of source.matchAll(TOKEN)) {
    const className = Object.keys(TOKENS)[match.slice(1).findIndex(Boolean)];
    parts.push(source.slice(end, match.index), make("span", { className, textContent: match[0] }));
    end = match.index + match[0].length;
  }
  return [...parts, source.slice(end)];
}

/**
 * @param {HTMLElement} list
 * @param {string} text That of the child to mark.
 */
function markCurrent(list, text) {
  for (const child of list.children) {
    child.ariaCurrent = String(child.textContent === text);
  }
  const current = /** @type {HTMLElement} */ (list.querySelector("[aria-current=true]"));
  const left = current.offsetLeft - list.offsetLeft;
  if (left < list.scrollLeft || left + current.offsetWidth > list.scrollLeft + list.clientWidth) {
    list.scrollLeft = left - (list.clientWidth - current.offsetWidth) / 2;
  }
}

let wantedFile = "";

/** @type {(sample: string, file: string) => Promise<string>} */
async function showFile(sample, file) {
  const address = `sources/${sample}/${file}.txt`;
  wantedFile = address;
  markCurrent(byId("files"), file);
  const source = await load(address).catch((/** @type {Error} */ error) => error.message);
  if (wantedFile === address) {
    byId("code").replaceChildren(...colour(source));
    byId("code").scrollTo(0, 0);
  }
  return source;
}

/** @param {Map<string, string[]>} sources */
async function showSample(sources) {
  const asked = location.hash.slice(1);
  const sample = sources.has(asked) ? asked : FIRST_SAMPLE;
  const page = `gesso-demo-webgpu.html?${[sample, ...(ARGUMENTS[sample] ?? [])].join("&")}`;
  document.title = `Gesso: ${sample}`;
  markCurrent(byId("samples"), sample);
  byId("name").textContent = sample;
  byId("alone").setAttribute("href", page);
  // A new frame adds no step to the browser's history, as a new address in the old one would.
  byId("program").replaceWith(make("iframe", { id: "program", title: sample, src: page }));

  const main = `${sample}.c`;
  const buttons = [...new Set([main, ...(sources.get(sample) ?? [])])].map((file) =>
    make("button", { textContent: file, onclick: () => showFile(sample, file) }),
  );
  byId("files").replaceChildren(...buttons);
  const [, summary] = /\.summary = "(.*?)"/.exec(await showFile(sample, main)) ?? [];
  if (byId("name").textContent === sample) {
    byId("summary").textContent = summary ? `${summary}.` : "";
  }
}

/** @type {Map<string, string[]>} */
const catalogue = new Map(Object.entries(JSON.parse(await load("sources.json"))));
for (const sample of catalogue.keys()) {
  const link = make("a", { href: `#${sample}` });
  link.append(make("img", { src: `pictures/${sample}.png`, alt: "", loading: "lazy" }), sample);
  byId("samples").append(link);
}
addEventListener("hashchange", () => showSample(catalogue));
showSample(catalogue);

export {};
