import re
from collections import Counter

import pytest

from cooccur import Corpus, InputError, keyness, measure

TARGET = Counter({"whale": 300, "the": 600, "tea": 1, "ship": 99})
REFERENCE = Counter({"the": 6000, "tea": 3000, "ship": 999, "hat": 1})


def test_keywords_come_with_their_counts():
    words = keyness(TARGET, REFERENCE)
    whale = words.frame.row(0, named=True)
    assert (whale["word"], whale["f"], whale["f_reference"], whale["per_million"]) == (
        "whale",
        300,
        0,
        300_000,
    )
    assert whale["LRC"] == measure("LRC", tests=5)(O11=300, O12=700, O21=0, O22=10_000)
    assert words["word"][-1] == "tea"
    assert keyness(TARGET, REFERENCE, min_f=2).frame.equals(words.filter("word <> 'hat'").frame)


def test_words_that_tie_are_ordered_by_the_evidence():
    words = keyness(dict(zip("abcdef", range(1, 7), strict=True)), dict.fromkeys("abcdef", 3))
    assert (set(words["LRC"]), "".join(words["word"])) == ({0}, "fedcba")


def test_any_kind_of_sample_gives_the_same(tmp_path):
    text, listed = tmp_path / "text.txt", tmp_path / "list.csv"
    text.write_text(" ".join(TARGET.elements()).title() + ".")
    listed.write_text("word;freq\nThe;1000\nthe;5000\nTEA;3000\nship;999\nhat;1\n")
    expected = keyness(TARGET, REFERENCE)
    assert keyness(text, str(listed)) == expected
    assert keyness(list(TARGET.elements()), Corpus.from_sentences([list(REFERENCE.elements())])) == expected


def test_a_word_missing_from_a_cut_list_is_not_taken_as_unseen():
    whole = {f"w{rank}": 10**6 // rank for rank in range(1, 20_000)}
    cut = {word: f for word, f in whole.items() if f >= 200}
    target = {word: f // 50 for word, f in whole.items()} | {"whale": 500}
    words = keyness(target, cut, reference_size=sum(whole.values()))
    assert words.filter("LRC <> 0")["word"].to_list() == ["whale"]
    assert words["f_reference"][0] is None
    assert "cut off below frequency 200" in words.comments[1]


def test_unusable_samples_are_refused():
    with pytest.raises(InputError):
        keyness([], REFERENCE)
    with pytest.raises(InputError, match="size of the reference"):
        keyness(TARGET, REFERENCE, reference_size=5)


@pytest.mark.parametrize(
    "pattern, replacement, marks",
    [
        ("['-]", " ", "apostrophes and hyphens"),
        ("'", " '", "apostrophes"),
        ("'", "' ", "apostrophes"),
        ("(n't|')", r" \1", "apostrophes"),
        ("-", " ", "hyphens"),
    ],
)
def test_a_text_has_no_keywords_against_itself_however_it_was_split(pattern, replacement, marks):
    text = " ".join(f"the w{k} w{k}'s w{k}-like don't l'eau" for k in range(15) for _ in range(30))
    whole, split = text.split(), re.sub(pattern, replacement, text).split()
    for words in (keyness(whole, split), keyness(split, whole)):
        assert words["f"].to_list() == words["f_reference"].to_list()
        assert set(words["LogRatio"]) == {0}
        assert f"split at {marks}," in words.comments[1]


def test_prose_with_few_apostrophes_is_not_taken_as_split():
    chatty = {f"w{k}'s": 100 for k in range(20)} | {"the": 50_000, "a": 1}
    assert keyness(chatty, {"the": 50_000, "w1's": 60, "a": 1}).filter(word="w2's")["LRC"][0] > 0


def test_tokens_are_never_taken_for_a_cut_list():
    words = keyness(["whale"] * 50 + ["the"] * 50, [f"w{k}" for k in range(100)] * 30 + ["the"] * 900)
    assert words.filter(word="whale")["f_reference"].to_list() == [0]
