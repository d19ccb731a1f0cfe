// From logits to choices: rnnbook.decoding, and the ranking of chapter 8.

/**
 * The probabilities to draw from. The unknown token, id 0, gets none.
 * @param {Vector} logits
 * @param {{temperature?: number, topK?: number, topP?: number}} settings
 */
function samplingDistribution(logits, { temperature = 1, topK = Infinity, topP = 1 } = {}) {
  const ranking = [...logits.keys()]
    .slice(1)
    .sort((a, b) => logits[b] - logits[a])
    .slice(0, temperature === 0 ? 1 : topK);
  const weights = ranking.map((id) =>
    Math.exp((logits[id] - logits[ranking[0]]) / (temperature || 1)),
  );
  const enough = topP * weights.reduce((sum, weight) => sum + weight);
  const probabilities = new Float64Array(logits.length);
  let total = 0;
  for (let rank = 0; rank < ranking.length && total < enough; rank++) {
    probabilities[ranking[rank]] = weights[rank];
    total += weights[rank];
  }
  return probabilities.map((weight) => weight / total);
}

/** @param {Float64Array} probabilities */
function drawToken(probabilities) {
  let left = Math.random();
  for (const [id, probability] of probabilities.entries()) {
    left -= probability;
    if (left < 0) return id;
  }
  return probabilities.findLastIndex((probability) => probability > 0); // rounding left a crumb
}

/**
 * The likeliest spellings of some syllables that the input method knows, best first.
 * @param {Model} model @param {string[]} syllables @param {number} count
 */
function rankHanzi(model, syllables, count) {
  const [weight, bias] = weightAndBias(model, "output.*");
  const tags = model.outputs.map((tag, id) => ({ id, ...splitTag(tag) }));
  const tops = readBothWays(
    model,
    syllables.map((syllable) => model.ids.get(syllable) ?? 0),
  );
  let best = [{ hanzi: /** @type {string[]} */ ([]), probability: 1 }];
  for (const [t, syllable] of syllables.entries()) {
    const fitting = tags.filter((tag) => tag.reading === syllable);
    const weights = fitting.map(({ id }) => Math.exp(bias[id] + rowTimes(weight, id, tops[t])));
    const total = weights.reduce((sum, next) => sum + next);
    best = best
      .flatMap((start) =>
        fitting.map((tag, i) => ({
          start,
          tag,
          probability: (start.probability * weights[i]) / total,
        })),
      )
      .sort((a, b) => b.probability - a.probability)
      .slice(0, count)
      .map(({ start, tag, probability }) => ({ hanzi: [...start.hanzi, tag.hanzi], probability }));
  }
  return best;
}

/** A tag is a hanzi and then its reading: 想xiang. @param {string} tag */
function splitTag(tag) {
  const start = tag.search(/[a-z]/);
  return { hanzi: tag.slice(0, start), reading: tag.slice(start) };
}
