// Holds the page's state, and answers the writer's actions.

import { Draft } from "./draft.js";
import { card, element, underlines } from "./drawing.js";
import { check, languageTags } from "./service.js";
import { WORDING } from "./wording.js";

const PAUSE = 600; // milliseconds from a keystroke to the check
const $ = (id) => document.getElementById(id);
const root = document.documentElement;

let draft = new Draft($("text").value);
let earlier = []; // the drafts that Undo goes back to
let openAt = null; // where the finding whose card is open starts
let state = "empty"; // or "checking", "done", "incomplete", or why the check failed
let request = new AbortController();
let timer;
let tags = [];

const NORWEGIAN = /^nn\b/.test(navigator.language) ? "nn" : "nb";
const says = () => WORDING[root.lang];
const openFinding = () => draft.findings.find((it) => it.start === openAt);

/** With no finding, the open card closes. */
function openCard(finding) {
  const index = draft.findings.indexOf(finding ?? openFinding());
  openAt = finding?.start ?? null;
  draw();
  $("cards").children[index]?.querySelector(finding ? ".choices button" : ".summary").focus();
  document.querySelector("mark.open")?.scrollIntoView({ block: "nearest" });
}

/** The next finding opens, so that one key goes through them all. */
function decide(finding, next) {
  const index = draft.findings.indexOf(finding);
  earlier.push(draft);
  replaceDraft(next);
  const following = draft.findings[index] ?? draft.findings[0];
  if (following) openCard(following);
  else $("copy").focus({ preventScroll: true });
}

function replaceDraft(next) {
  draft = next;
  openAt = null;
  if ($("text").value !== draft.text) $("text").value = draft.text;
  checkSoon(0);
}

function checkSoon(delay) {
  clearTimeout(timer);
  request.abort();
  state = draft.text.trim() ? "checking" : "empty";
  if (state === "checking") timer = setTimeout(checkNow, delay);
  $("copied").textContent = "";
  draw();
}

async function checkNow() {
  const { signal } = (request = new AbortController());
  const apiKey = sessionStorage.getItem("token") ?? "";
  const parameters = { text: draft.text, language: $("language").value, motherTongue: root.lang, apiKey };
  const { answer, failure } = await check(parameters, signal);
  if (signal.aborted) return;
  if (answer) draft = draft.checked(answer);
  state = failure ?? (answer.warnings.incompleteResults ? "incomplete" : "done");
  draw();
}

function statusText() {
  if (state !== "done" && state !== "incomplete") return says()[state];
  const { findings, foreign } = draft;
  const reservations = [foreign.length && says().foreign, state === "incomplete" && says().incomplete].filter(Boolean);
  const count = findings.length ? [says().found(findings.length)] : reservations.length ? [] : [says().clean];
  return [...count, ...reservations].join(" ");
}

function draw() {
  const open = openFinding();
  const hasFailed = !["empty", "checking", "done", "incomplete"].includes(state);
  $("underlines").replaceChildren(...underlines(draft, open));
  drawCards(open);
  if ($("status").textContent !== statusText()) $("status").textContent = statusText();
  $("status").className = hasFailed ? "failure" : "";
  $("retry").hidden = !hasFailed || state === "needsToken";
  $("token-form").hidden = state !== "needsToken";
  $("undo").hidden = !earlier.length;
  $("example").hidden = Boolean(draft.text);
  $("copy").disabled = !draft.text;
}

/** A check may end at any time, and must take neither the focus nor a button that is being pressed. */
function drawCards(open) {
  const list = $("cards");
  const old = new Map([...list.children].map((it) => [it.dataset.shows, it]));
  const focused = document.activeElement.closest("#cards li");
  const cards = draft.findings.map((finding) => {
    const shows = JSON.stringify([finding, finding === open, root.lang]);
    const made = old.get(shows) ?? card(finding, finding === open, says(), actionsAt(finding.start));
    Object.assign(made.dataset, { shows, start: finding.start });
    return made;
  });
  for (const it of old.values()) if (!cards.includes(it)) it.remove();
  cards.forEach((it, index) => list.children[index] === it || list.insertBefore(it, list.children[index]));
  if (focused && !focused.isConnected) {
    const successor = cards.find((it) => Number(it.dataset.start) >= Number(focused.dataset.start));
    const button = successor?.querySelector(".choices button") ?? successor?.querySelector(".summary");
    (button ?? $("status")).focus({ preventScroll: true });
  }
}

/** A card outlives the object that it was drawn from. */
function actionsAt(start) {
  const current = () => draft.findings.find((it) => it.start === start);
  return {
    open: () => openCard(current()),
    close: () => openCard(null),
    accept: (replacement) => decide(current(), draft.accepting(current(), replacement)),
    reject: () => decide(current(), draft.rejecting(current())),
  };
}

function drawWording() {
  for (const it of document.querySelectorAll("[data-says]")) it.textContent = says()[it.dataset.says];
  $("page-language").lang = root.lang === "en" ? NORWEGIAN : "en";
  $("text").placeholder = says().placeholder;
  $("theme").textContent = root.dataset.theme === "dark" ? says().lightTheme : says().darkTheme;
  const chosen = $("language").value || "auto";
  const names = new Intl.DisplayNames([root.lang], { type: "language" });
  const nameOf = (tag) => (tag === "auto" ? says().auto : names.of(tag).replace(/^./, (it) => it.toUpperCase()));
  $("language").replaceChildren(...["auto", ...tags].map((value) => element("option", { value }, nameOf(value))));
  $("language").value = chosen;
}

$("text").addEventListener("input", () => {
  [draft, earlier, openAt] = [draft.changedTo($("text").value), [], null];
  checkSoon(PAUSE);
});

$("text").addEventListener("click", () => {
  const caret = $("text").selectionStart;
  const isCaret = caret === $("text").selectionEnd;
  openAt = (isCaret ? draft.findings.findLast((it) => it.start <= caret && caret <= it.end) : null)?.start ?? null;
  draw();
  // On a phone, the keyboard would cover the card.
  if (openAt !== null && matchMedia("(pointer: coarse)").matches) openCard(openFinding());
  else document.querySelector("#cards .open")?.scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && openFinding()) openCard(null);
});

$("copy").addEventListener("click", async () => {
  // The clipboard's own interface is only for HTTPS and localhost.
  const written = navigator.clipboard?.writeText(draft.text).then(() => true);
  let isCopied = await written?.catch(() => false);
  if (!isCopied) {
    $("text").select();
    isCopied = document.execCommand("copy");
  }
  $("copied").textContent = isCopied ? says().copied : says().notCopied;
});

$("undo").addEventListener("click", () => {
  replaceDraft(earlier.pop());
  if (!earlier.length) $("copy").focus();
});

$("example").addEventListener("click", () => {
  replaceDraft(new Draft(says().example));
  $("text").focus();
});

$("retry").addEventListener("click", () => checkSoon(0));
$("language").addEventListener("change", () => checkSoon(0));

$("token-form").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", $("token").value.trim());
  checkSoon(0);
  $("text").focus();
});

$("page-language").addEventListener("click", () => {
  localStorage.setItem("language", (root.lang = $("page-language").lang));
  drawWording();
  checkSoon(0);
});

$("theme").addEventListener("click", () => {
  localStorage.setItem("theme", (root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark"));
  drawWording();
});

root.lang = localStorage.getItem("language") ?? (/^n[bno]\b/.test(navigator.language) ? NORWEGIAN : "en");
root.dataset.theme =
  localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
drawWording();
checkSoon(0);
tags = await languageTags();
drawWording();
