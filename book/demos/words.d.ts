/** The word lists of the Python package. publish_demos.py writes them to words.js. */
declare const WORDS: Record<
  "syllables" | "loneSyllables" | "nouns" | "adjectives" | "prepositions",
  string[]
>;
