import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnnbook.errors import InputError
from rnnbook.text import CLEANINGS, clean, clean_prompt, read_text, reading, split_words

TIDY = "Café au lait,\n'said' Zoë--to 你好.\nThe end"
GUTENBERG = (
    "The Project Gutenberg eBook\n\n*** START OF THE PROJECT GUTENBERG EBOOK A\nLONG TITLE ***\n"
    "{}\n\nEnd of Project Gutenberg's A\n\n*** END OF THE PROJECT GUTENBERG EBOOK A ***\nLicence"
)
UNTIDY = {
    "byte-order mark": "\ufeff" + TIDY,
    "CRLF": TIDY.replace("\n", "\r\n"),
    "CR": TIDY.replace("\n", "\r"),
    "decomposed": unicodedata.normalize("NFD", TIDY),
    "no-break spaces": TIDY.replace(" ", "\u00a0"),
    "trailing spaces": TIDY.replace("\n", " \t\n") + "  ",
    "blank lines": "\n" + TIDY.replace("\n", "\n\n \n") + "\n\n",
    "typographic": TIDY.replace("'said'", "‘said’").replace("--", "—"),
    "invisible": TIDY.replace("lait", "la\u00adi\u200bt") + "\x1a",
    "Gutenberg": GUTENBERG.format(TIDY),
}


@pytest.mark.parametrize("cleaning", ["text", "lower", "pinyin"])
@pytest.mark.parametrize("fault", UNTIDY)
def test_an_untidy_file_cleans_like_the_tidy_one(tmp_path, fault, cleaning):
    (tmp_path / "a.txt").write_bytes(UNTIDY[fault].encode())
    assert clean(read_text(tmp_path / "a.txt"), cleaning) == clean(TIDY, cleaning)


def test_what_each_cleaning_keeps():
    assert clean(TIDY) == TIDY
    assert clean(TIDY, "lower") == "café au lait, 'said' zoë--to 你好. the end"
    assert clean(" “A”\n\n", "none") == " “A”\n\n"
    with pytest.raises(InputError, match="unknown cleaning"):
        clean(TIDY, "upper")


def test_two_gutenberg_books_in_one_file_are_both_kept():
    assert clean(GUTENBERG.format("One") + "\n" + GUTENBERG.format("Two")) == "One\nTwo"


def test_prompt_and_corpus_are_cleaned_alike():
    assert clean("“I’m—late”", "lower") == '"i\'m--late"'
    assert clean("“I’m—late”", "lower").startswith(clean_prompt("\"I'm", "lower"))


@pytest.mark.parametrize(
    ("prompt", "cleaning", "expected"),
    [
        ("The  ", "lower", "the "),
        ("A\n", "lower", "a "),
        ("A\r\n", "text", "A\n"),
        (" ", "text", ""),
    ],
)
def test_a_prompt_keeps_its_final_gap(prompt, cleaning, expected):
    assert clean_prompt(prompt, cleaning) == expected


@given(st.text(), st.sampled_from(CLEANINGS))
def test_cleaning_twice_changes_nothing_more(text, cleaning):
    assert clean(clean(text, cleaning), cleaning) == clean(text, cleaning)


@given(
    st.lists(st.text("abcé你я", min_size=1), min_size=1),
    st.sampled_from([" ", "\n", "\r", "\t", "\u00a0", "\u3000", "\u2028", "\f"]),
)
def test_words_never_merge(words, gap):
    assert clean(gap.join(words), "lower").split(" ") == words


def test_words_are_split_from_punctuation():
    assert split_words("'don't--go!'\nnow") == ["'", "don't", "--", "go", "!", "'", "now"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("你好世界", "gbk"), ("你好", "utf-16"), ("hi", "utf-16-le"), ("café", "cp1252")],
)
def test_another_encoding_must_be_named(tmp_path, text, encoding):
    (tmp_path / "old.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "old.txt", encoding) == text
    with pytest.raises(InputError, match=r"old\.txt.*not utf-8 text.*--encoding"):
        read_text(tmp_path / "old.txt")


def test_unreadable_files_are_refused(tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    with pytest.raises(InputError, match="cannot read"):
        read_text(path)
    path.write_text("eleven long")
    with pytest.raises(InputError, match="not the name of a text encoding"):
        read_text(path, "hex")
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        read_text(path)


def test_terminal_colours_are_dropped_whole():
    assert clean("\x1b[1;32mcurious\x1b[0m [2m]") == "curious [2m]"
