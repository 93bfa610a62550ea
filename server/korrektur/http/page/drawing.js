// Builds the underlines and the cards. Every string becomes a text node, so a writer's text is never markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** A copy of the text that lies behind the text box, in which only the marks are seen. */
export function underlines({ text, findings, foreign }, open) {
  const nodes = [];
  let position = 0;
  for (const span of [...findings, ...foreign].sort((a, b) => a.start - b.start)) {
    const className = `${span.severity ?? "foreign"} ${span === open ? "open" : ""}`;
    nodes.push(text.slice(position, span.start), element("mark", { className }, text.slice(span.start, span.end)));
    position = span.end;
  }
  return [...nodes, `${text.slice(position)}\n`];
}

export function card(finding, isOpen, says, actions) {
  const isNote = finding.severity === "note";
  const [best] = finding.replacements;
  const change = isNote || best === undefined ? [finding.original] : changeOf(finding.original, best);
  const summary = element(
    "button",
    { className: "summary", ariaExpanded: String(isOpen), onclick: isOpen ? actions.close : actions.open },
    element("span", { className: "kind" }, isNote ? says.note : (finding.lesson?.title ?? says.error)),
    element("span", { className: "change", lang: finding.language, translate: false }, ...change),
  );
  const className = `${finding.severity} ${isOpen ? "open" : ""}`;
  return element("li", { className }, summary, isOpen && details(finding, says, actions));
}

function details(finding, says, actions) {
  const choices = finding.replacements.map((replacement, rank) => {
    const isSure = rank === 0 && finding.severity === "warning";
    const label = isSure ? says.accept : replacement.trim() ? says.use(replacement.trim()) : says.remove;
    const onclick = () => actions.accept(replacement);
    return element("button", { className: isSure ? "main" : "", onclick }, label);
  });
  const reject = element("button", { onclick: actions.reject }, says.reject);
  const close = element("button", { className: "quiet close", onclick: actions.close }, says.close);
  const message = element("p", { id: "message" }, finding.message);
  [...choices, reject][0].setAttribute("aria-describedby", message.id);
  return element(
    "div",
    { className: "details" },
    message,
    finding.lesson && lesson(finding, says),
    element("div", { className: "bar choices" }, ...choices, reject, close),
  );
}

function lesson({ lesson: { rule, wrong, right }, language }, says) {
  const example = (label, tag, text) => element("div", {}, `${label}: `, element(tag, { lang: language }, text));
  return element(
    "div",
    { className: "lesson" },
    element("p", {}, rule),
    example(says.wrong, "del", wrong),
    example(says.right, "ins", right),
  );
}

function changeOf(original, replacement) {
  const [old, added] = [original.trim(), replacement.trim()];
  if (!added) return [element("del", { className: "removed" }, old)];
  return [element("del", {}, old), " → ", element("ins", {}, added)];
}
