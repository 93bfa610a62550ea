// The writer's text, with the findings that still hold in it and those that were rejected.

export class Draft {
  constructor(text = "", findings = [], rejected = [], foreign = []) {
    Object.assign(this, { text, findings, rejected, foreign });
  }

  /** What the change does not touch moves along, so that it can be accepted before the next check. */
  changedTo(text) {
    const change = difference(this.text, text);
    const carried = (spans) =>
      spans.flatMap((it) => {
        if (it.end <= change.start) return [it];
        return it.start >= change.end ? [{ ...it, start: it.start + change.growth, end: it.end + change.growth }] : [];
      });
    const isWhole = (it) => !cutsWord(text, it.start, it.end) || it.isWithinWord;
    return new Draft(text, carried(this.findings).filter(isWhole), carried(this.rejected), carried(this.foreign));
  }

  checked({ matches, ignoreRanges }) {
    const foreign = ignoreRanges.map(({ from, to }) => ({ start: from, end: to }));
    const findings = matches.map((match) => findingOf(match, this.text));
    return new Draft(this.text, withoutRejected(findings, this.rejected), this.rejected, foreign);
  }

  accepting(finding, replacement) {
    const others = this.findings.filter((it) => it !== finding);
    const text = this.text.slice(0, finding.start) + replacement + this.text.slice(finding.end);
    return new Draft(this.text, others, this.rejected, this.foreign).changedTo(text);
  }

  rejecting(finding) {
    return new Draft(this.text, withoutRejected(this.findings, [finding]), [...this.rejected, finding], this.foreign);
  }
}

function findingOf(match, text) {
  const [start, end] = [match.offset, match.offset + match.length];
  return {
    start,
    end,
    isWithinWord: cutsWord(text, start, end),
    original: text.slice(start, end),
    replacements: match.replacements.map((it) => it.value),
    message: match.message,
    isUnknownWord: match.type.typeName === "UnknownWord",
    ...match.korrektur,
  };
}

/** A word that the writer stands by is right wherever it is. */
function withoutRejected(findings, rejected) {
  const covers = (it, finding) =>
    it.original === finding.original && (it.start === finding.start || (it.isUnknownWord && finding.isUnknownWord));
  return findings.filter((finding) => !rejected.some((it) => covers(it, finding)));
}

function cutsWord(text, start, end) {
  const twoLetters = /\p{L}\p{L}/u;
  return [start, end].some((edge) => edge > 0 && twoLetters.test(text.slice(edge - 1, edge + 1)));
}

function difference(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [start, tail] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (tail < shorter - start && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { start, end: old.length - tail, growth: text.length - old.length };
}
