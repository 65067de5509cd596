"use strict";
const { path, live, notes: givenNotes, words } = JSON.parse(document.body.dataset.page);
const $ = (selector) => document.querySelector("body > " + selector);
const [main, page, nav] = ["main", "main > .page", "nav"].map($);

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const encode = (file) => file.split("/").map(encodeURIComponent).join("/");

// Each question has one answer that counts: the one asked for last.
const asked = {};
async function ask(question, show, options = {}) {
  const turn = (asked[question] = (asked[question] ?? 0) + 1);
  const response = await fetch(`/-/${question}/${encode(path)}?${new URLSearchParams(options)}`).catch(() => null);
  const answer = response?.ok ? await response.json() : null;
  if (answer !== null && turn === asked[question]) show(answer);
}
