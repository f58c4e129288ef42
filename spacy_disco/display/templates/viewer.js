"use strict";
const main = document.querySelector("main");
const legend = document.getElementById("legend");
const details = document.getElementById("details");
const least = document.getElementById("least");
const help = [...details.childNodes];
const PARTS = ["arg1", "arg2", "connective"];

const relations = [];
const relationOf = new Map();
for (const article of document.querySelectorAll("article")) {
  const pieces = [...article.querySelectorAll(".text > span")];
  const own = JSON.parse(article.querySelector("script").textContent);
  for (const relation of own) relations.push(Object.assign(relation, { pieces, markers: [] }));
  for (const marker of article.querySelectorAll("[data-relation]")) {
    const relation = own[marker.dataset.relation];
    relation.markers.push(marker);
    relation.colour = marker.dataset.colour;
    relationOf.set(marker, relation);
  }
}

// Strings become text nodes, so nothing from a document is ever read as markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function piecesOf(relation, part) {
  return relation[part].map(([start, end]) => relation.pieces.slice(start, end));
}

function wordsOf(relation, part) {
  const runs = piecesOf(relation, part).map((run) => run.map((piece) => piece.textContent).join(""));
  const words = runs.join(" … ");
  return words.length > 260 ? `${words.slice(0, 160)} … ${words.slice(-80)}` : words;
}

function describe(relation) {
  const heading = make("h3", {}, relation.sense);
  heading.dataset.colour = relation.colour;
  const spoken = wordsOf(relation, "connective") || relation.inserted;
  const facts = [relation.type, spoken && `“${spoken}”`, `score ${relation.score.toFixed(2)}`];
  const nodes = [heading, make("p", {}, facts.filter(Boolean).join(" · "))];
  relation.roles.forEach((role, i) => {
    const name = role === PARTS[i] ? `Arg${i + 1}` : `Arg${i + 1}: ${role}`;
    nodes.push(make("h4", {}, name), make("p", { className: PARTS[i] }, wordsOf(relation, PARTS[i])));
  });
  if (relation.evidence.length) {
    const rows = relation.evidence.map(([text, weight]) =>
      make("tr", {}, make("td", {}, text), make("td", {}, (weight > 0 ? "+" : "") + weight.toFixed(2))));
    nodes.push(make("h4", {}, "Evidence for this sense"), make("table", {}, ...rows));
  }
  return nodes;
}

function light(relation, on) {
  for (const part of PARTS) {
    for (const piece of piecesOf(relation, part).flat()) piece.classList.toggle(part, on);
  }
  for (const marker of relation.markers) marker.classList.toggle("connective", on);
}

let shown = null;
let kept = null;
function show(relation) {
  if (relation === shown) return;
  if (shown) light(shown, false);
  shown = relation;
  if (shown) light(shown, true);
  details.replaceChildren(...(shown ? describe(shown) : help));
}

function under(event) {
  const relation = relationOf.get(event.target);
  return relation && !relation.hidden ? relation : null;
}

function keep(relation) {
  kept = relation;
  show(relation);
}

main.addEventListener("mouseover", (event) => show(under(event) || kept));
main.addEventListener("mouseleave", () => show(kept));
main.addEventListener("focusin", (event) => keep(under(event)));
main.addEventListener("click", (event) => keep(under(event)));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") keep(null);
});

const switches = { top: new Map(), type: new Map() };
for (const [key, byName] of Object.entries(switches)) {
  const groups = new Map();
  for (const relation of relations) {
    if (!groups.has(relation[key])) groups.set(relation[key], []);
    groups.get(relation[key]).push(relation);
  }
  for (const name of [...groups.keys()].sort()) {
    const box = make("input", { type: "checkbox", checked: true, value: name });
    const count = make("span", { className: "quiet" }, String(groups.get(name).length));
    const label = make("label", {}, box, name, count);
    if (key === "top") label.dataset.colour = groups.get(name)[0].colour;
    document.getElementById(`${key}s`).append(label);
    byName.set(name, box);
  }
}

legend.addEventListener("input", () => {
  legend.querySelector("output").value = least.valueAsNumber.toFixed(2);
  for (const relation of relations) {
    const wanted = Object.entries(switches).every(([key, byName]) => byName.get(relation[key]).checked);
    relation.hidden = !wanted || relation.score < least.valueAsNumber;
    for (const marker of relation.markers) {
      marker.classList.toggle("off", relation.hidden);
      marker.tabIndex = relation.hidden ? -1 : 0;
    }
  }
  if (kept && kept.hidden) keep(null);
});
