// A port of rnnbook.text.pinyin, but for reading hanzi, which takes megabytes of dictionaries.

const LEGAL_SYLLABLES = new Set(WORDS.syllables);
const PINYIN_WORD = /(?:[a-z][\u0300-\u036f]*)+/g;
const TONE_MARK = /[\u0304\u0301\u030c\u0300\u0306]/;
const HANZI = /[〇\u3400-\u4dbf\u4e00-\u9fff\u{20000}-\u{323af}]/u;
const LONGEST_SYLLABLE = "zhuang".length;
const LONGEST_WORD = 200;
const STANDARD_SPELLINGS = new Map([
  ["lue", "lve"],
  ["nue", "nve"],
  ["r", "er"],
]);

/** Lower case, with accents apart from their letters and v for ü. @param {string} line */
function plainSpelling(line) {
  return line
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ɑ", "a")
    .replaceAll("ɡ", "g")
    .replace(new RegExp(`u(${TONE_MARK.source}?)\u0308`, "g"), "v$1")
    .replace(/(?<=[ln])u:|(?<=[jqxy])u:(?=[aen])/g, "v");
}

/**
 * Cut as much of a word's start into syllables as can be, and return what is left over too.
 * @param {string} word
 */
function splitSyllables(word) {
  const letters = word.match(/[a-z][^a-z]*/g) ?? [];
  const plain = letters.map((letter) => letter[0]).join("");
  if (WORDS.loneSyllables.includes(plain)) return { syllables: [plain], rest: "" };

  // best[i] is the cheapest reading of the first i letters.
  const best = [{ cost: 0, syllables: /** @type {string[]} */ ([]) }];
  for (let end = 1; end <= Math.min(plain.length, LONGEST_WORD); end++) {
    for (let start = Math.max(0, end - LONGEST_SYLLABLE); start < end; start++) {
      const typed = plain.slice(start, end);
      const syllable = /^[jqxy]/.test(typed)
        ? typed.replaceAll("v", "u")
        : (STANDARD_SPELLINGS.get(typed) ?? typed);
      if (!best[start] || !LEGAL_SYLLABLES.has(syllable)) continue;
      if (letters.slice(start, end).filter((letter) => TONE_MARK.test(letter)).length > 1) continue;
      const cost = best[start].cost + (typed === "r" ? 1.75 : /^[aoe]/.test(typed) ? 1.5 : 1);
      const syllables = [...best[start].syllables, syllable];
      const rival = best[end] ?? { cost: Infinity };
      const winsTie = cost === rival.cost && syllables.join(" ") < rival.syllables.join(" ");
      if (cost < rival.cost || winsTie) best[end] = { cost, syllables };
    }
  }
  const reached = best.length - 1;
  return { syllables: best[reached].syllables, rest: letters.slice(reached).join("") };
}

/** Toneless syllables. The last may be unfinished. @param {string} prompt */
function promptToPinyin(prompt) {
  if (HANZI.test(prompt.normalize("NFKD"))) {
    throw new InputError("This page cannot read hanzi aloud. Type the prompt in pinyin.");
  }
  /** @param {string} text @returns {string[]} */
  const wordsOf = (text) => plainSpelling(text).match(PINYIN_WORD) ?? [];
  const lines = prompt
    .split("\n")
    .map(wordsOf)
    .filter((line) => line.length);
  const last = lines.at(-1)?.at(-1) ?? "";
  const unfinished = splitSyllables(last).rest && WORDS.syllables.some((s) => s.startsWith(last));
  if (unfinished) lines.at(-1)?.pop();

  const foreign = [
    ...lines.flat().filter((word) => splitSyllables(word).rest),
    ...(prompt.match(/[\p{L}\p{Nl}\p{No}]+/gu) ?? []).filter((run) => !wordsOf(run).length),
  ];
  if (foreign.length) {
    throw new InputError(`These words are not pinyin: ${foreign.slice(0, 10).join(", ")}`);
  }
  const read = lines.map((line) =>
    line.flatMap((word) => splitSyllables(word).syllables).join(" "),
  );
  if (unfinished) read.push(`${read.pop()} ${last}`.trim());
  return read.join("\n");
}
