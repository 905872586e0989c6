"""Worksheets and their keys, read back from the exported HTML."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests.authoring.commands import run
from tests.learner import BUNDLED, CHAIN, MACHINE, question, walk
from tui_mdp import load_lesson
from tui_mdp.authoring.export.tasks import speaks_of_the_screen
from tui_mdp.content.latex import symbols
from tui_mdp.content.latex.text import inline
from tui_mdp.render.html.mathml import mathml
from tui_mdp.tutor.cards.pages import page_card

HOSTILE = r"""
title = "</title><img src=x>"
[params]
word = "'<img src=x>'"
[models."<img>"]
discount = 0.5
symbols = { value = "<img>" }
transitions = [["<img>", "<img a>", "<img>", 1, 1], ["<img>", "b", "<img>", 1, 2]]
[[pages]]
id = "<img>::{=x}"
title = "<img src=x>"
ask = '''
<img src=x> ![a](x) [b](javascript:x) &lt;img&gt; `<img>` {@ word @} $\text{<img src=x>}$
${@ word @}$ $\text{\&\#x3C;img\&\#x3E;}$ $\phantom{\href{javascript:x}{y}} \color{x" onclick="y} a$
$\begin{array}{\href{javascript:x}{y}} a \end{array}$ \\(\\href{z}{y}\\)
'''
answer = "best('<img>')"
explain = "<img src=x>"
"""


class Page(HTMLParser):
    """An exported HTML page: its tags, its attributes and its text."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.pieces = set(), set(), []
        self.feed(re.sub("<style>.*?</style>", "", html, flags=re.DOTALL))
        self.text = " ".join("".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}
        self.pieces.append(" " * (tag in ("td", "p", "div", "h2")))

    def handle_data(self, data):
        self.pieces.append(data)


def export(source, *options):
    """Export this lesson, and return the worksheet, the key and what the command printed."""
    Path("x.toml").write_text(source, "utf-8")
    status, said = run("export", "x.toml", *options)
    assert status == 0, said
    sheet, key = (Page(Path(f"x-{n}.html").read_text("utf-8")) for n in ("worksheet", "key"))
    return sheet, key, said


def test_the_keys_are_in_the_key_alone():
    recap = "[[pages]]\ntext = 'So it is {@ round(V(1, policy=mu0), 2) @}.'\n"
    sheet, key, said = export(CHAIN + recap + walk("policy_iteration(start=mu0)"))
    for value in ("265/11", "24.09", "25.91", "23.41", "7.33"):
        assert value in key.text and value not in sheet.text
    assert (
        "to 1 with chance 3/4" in sheet.text
        and "γ = 0.9" in sheet.text
        and "(question 1)" in sheet.text
    )
    assert "Run policy iteration" in sheet.text and "If you leave out the discount" in key.text
    assert "So it is 24.09" in key.text and "moved to the key: page 4" in said


def later_sheet(number=2):
    """The text of the exported worksheet with this number."""
    return Page(Path(f"x-worksheet-{number}.html").read_text("utf-8")).text


IMPROVED = MACHINE + 'policies.mu1 = { 1 = "a2", 2 = "a1" }\n'
LEAKS = {
    "value": question("a", "V(1)") + question("b", "V(2)", "text = 'Use {@ V(1) @}.'"),
    "later value": question("a", "V(2)", "text = 'Use {@ V(1) @}.'") + question("b", "V(1)"),
    "later pinned": question("a", "Q(1, 'a2', policy=mu0)") + question("b", "V(2, policy=mu0)"),
    "equal Q": question("a", "V(1)") + question("b", "1", "text = \"{@ Q(1, 'a2') @}\""),
    "best Q": question("a", "best(1)") + question("b", "1", "text = \"{@ Q(1, 'a1') @}\""),
    "shown policy": question("a", "best(policy=mu0)") + question("b", "1", "show = ['mu1']"),
    "used policy": question("a", "best(policy=mu0)") + question("b", "V(1, policy=mu1)"),
    "walked policy": walk("policy_iteration(start=mu0)") + question("b", "1", "show = ['mu1']"),
    "typed key": question("a", "V(1, k=1)") + question("b", "1", "text = 'Here V₁(1) = 0.5.'"),
    "walked value": walk("value_iteration(k=2)") + question("b", "V(1, k=3)"),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_questions_that_give_a_key_away_are_on_different_sheets(leak):
    more = question("c", "2", "follows = true") + question("d", "3")
    sheet, key, said = export(IMPROVED + LEAKS[leak] + more)
    assert re.findall(r"Question (\d)", sheet.text) == ["1", "4"]
    assert re.findall(r"Question (\d)", later_sheet()) == ["2", "3"]
    assert "to get questions 2 and 3" in sheet.text and "Find b." in key.text
    assert "x-worksheet-2.html" in said and "no key away: b, c." in said


def test_questions_that_give_nothing_away_share_a_sheet(folder):
    export(CHAIN + question("b", "best(policy=mu0)") + question("c", "1", "show = ['mu0']"))
    assert len(list(folder.glob("*worksheet*"))) == 1


def test_policy_iteration_s_improved_policy_is_not_printed_beside_its_question():
    sheet, _, _ = export(
        next(p for p in BUNDLED if "policy-iteration" in p.name).read_text("utf-8")
    )
    assert "A second machine: improve" in sheet.text and "Is it stable?" not in sheet.text
    assert "Is it stable?" in later_sheet() and "as you go" not in sheet.text


def test_words_about_the_app_and_images_are_owned_up_to():
    words = "text = 'See ![a maze](m.png). Each step is checked as you go.'"
    sheet, _, said = export(question("q", "1", words))
    assert "[image: a maze]" in sheet.text
    assert "descriptions are given: q." in said and "reword them: q." in said


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_no_bundled_page_speaks_of_the_screen(path):
    assert not any(speaks_of_the_screen(page_card(page)) for page in load_lesson(path).pages)


def test_variants_with_different_numbers_have_different_answers_too():
    params = "[params]\n" + "".join(f"{n} = {{ default = 1, range = [1, 6] }}\n" for n in "abc")
    source = params + question("p", "a") + question("q", "b + 10") + question("fixed", "99")
    _, key, said = export(source, "--variants", 6)
    assert len(set(re.findall(r"answer is (\d+)", key.text))) == 6 + 6 + 1
    assert "numbers to vary: fixed." in said


def test_reading_can_be_left_out():
    source = MACHINE + "[[pages]]\ntext = 'Once upon'\n" + question("a", "V(1)")
    assert "Once upon" in export(source)[0].text
    assert "Once upon" not in export(source, "--no-reading")[0].text


def test_variants_differ_repeat_exactly_and_agree_with_their_seeds():
    source = "[params]\nn = { default = 101, range = [101, 105] }\n" + question("q", "n * 3")
    _, key, said = export(source, "--variants", 4)
    seeds, keys = re.findall(r"seed (\d+)", key.text), re.findall(r"answer is (\d+)", key.text)
    assert len(set(keys)) == 4 and "note" not in said
    assert [run("eval", "x.toml", "n * 3", "--seed", s)[1].strip() for s in seeds] == keys
    assert export(source, "--variants", 4)[1].text == key.text
    sheet, _, said = export(source, "--variants", 7)
    assert "Variant 7" in sheet.text and "(5 found)" in said


def test_variants_avoid_numbers_that_a_mistake_gets_right():
    source = "[params]\nb = { default = 8, choices = [4, 8, 12] }\n" + MACHINE
    key = export(source + question("q", "Q(1, 'a1', values={1: 4, 2: b})"), "--variants", 2)[1]
    assert sorted(re.findall(r"b = (\d+)", key.text)) == ["12", "8"]


def test_the_key_s_letter_is_that_of_the_shuffled_sheet():
    source = MACHINE + question("q", "V(1)", "choices = [7.33, 1, 2, 3]")
    sheet, key, _ = export(source, "--variants", 6)
    letters = re.findall(r"([A-D]) 7\.33", sheet.text)
    assert letters == re.findall(r"answer is ([A-D])", key.text) and len(set(letters)) > 1


def test_a_lesson_s_text_is_never_markup():
    for page in export(HOSTILE)[:2]:
        assert not page.tags & {"img", "a", "script", "link"}
        assert not page.attributes & {"src", "href", "onclick", "style"}
        assert "<img src=x>" in page.text


def test_a_model_too_large_to_list_is_owned_up_to():
    rows = "[[s, 'go', (s + 1) % 130, 1, s] for s in range(130)]"
    source = f'[models.m]\ndiscount = 0.5\ntransitions = "{rows}"\n' + question("q", "V(1)")
    assert "cut short" in export(source)[2]


def test_what_cannot_be_exported_writes_nothing(folder):
    Path("wrong.toml").write_text(MACHINE + question("q", "V(1)", "expect = 1"))
    Path("bare.toml").write_text(MACHINE)
    Path("long.toml").write_text(question("q", "1") + "[[pages]]\ntext = 'a'\n" * 300)
    assert "limit of size" in run("export", "long.toml")[1]
    assert "425/58" in run("export", "wrong.toml")[1]
    assert "no questions" in run("export", "bare.toml")[1]
    assert "cannot be written" in run("export", "returns", "--out", "bare.toml")[1]
    assert not list(folder.glob("*.html"))


@pytest.mark.parametrize(
    ("latex", "part"),
    [
        (r"\frac{1}{2}", "<mfrac>"),
        (r"\arg\max_a Q", "<munder>"),
        (r"\operatorname*{arg\,min}_a Q", "<munder>"),
        (r"\mathbb{E}", "𝔼"),
        (r"a &= b \\ c &= d", "<mtable"),
        (r"\begin{aligned} a &= b \end{aligned}", "<mtable"),
        (r"\begin{dcases} a & b \end{dcases}", "<mtable"),
        (r"\text{a\_b \& 5\%}", "&amp;"),
    ],
)
def test_maths_is_typeset(latex, part):
    assert part in (html := mathml(latex, True)) and "\\" not in html


def test_every_command_that_check_accepts_is_typeset():
    plain = {*symbols.SYMBOLS, *symbols.LARGE, *symbols.FUNCTIONS, *symbols.IGNORED}
    for name in sorted({*plain, *symbols.FONTS, *symbols.TEXT, *symbols.ACCENTS}):
        html = mathml(latex := f"{name}{{a}} b", False)
        assert "<mi" in html and ("\\" not in html or "\\" in inline(latex)), name


def test_working_is_typeset_only_where_it_has_a_fraction_or_a_power():
    _, key, _ = export(MACHINE + question("q", "Q(1, 'a2', policy=mu0)"))
    assert "mfrac" in key.tags
    loop = '[models.m]\ndiscount = 0.5\ntransitions = [["s", "go", "s", 1, 3]]\n'
    _, key, _ = export(loop + question("q", "Q('s', 'go')"))
    assert "math" not in key.tags


def test_each_variant_has_the_watching_of_its_own_numbers():
    params = "[params]\ng = { default = 0.5, choices = [0.5, 0.8] }\n"
    page = "[[pages]]\ntext = 'Look.'\nwatch = 'value_iteration(discount=g)'\n"
    export(params + MACHINE + page + question("q", "1"), "--variants", 2)
    html = Path("x-worksheet.html").read_text("utf-8")
    watched = re.findall(r"Look\.(.*?)</section>", html, re.DOTALL)
    assert len(set(watched)) == len(watched) == 2


def test_exporting_again_removes_a_later_sheet_that_is_no_longer_needed(folder):
    value = MACHINE + question("value", "V(1)")
    (folder / "x.toml").write_text(value + question("tells", "1", "text = '{@ V(1) @}'"), "utf-8")
    assert "x-worksheet-2.html" in run("export", "x.toml")[1]
    (folder / "x.toml").write_text(value, "utf-8")
    run("export", "x.toml", "--format", "gift")
    assert (folder / "x-worksheet-2.html").exists()
    assert "Removed x-worksheet-2.html" in run("export", "x.toml")[1]
    assert not (folder / "x-worksheet-2.html").exists()


def test_a_mistake_that_gives_zero_is_printed_without_the_error_of_floats(folder):
    ferry = """
[models.ferry]
discount = 0.9
terminal = ["sunk"]
transitions = [
  ["dock", "sail", "island", 0.6, 3], ["dock", "sail", "storm", 0.4, 0],
  ["island", "sail", "dock", 1, 2],
  ["storm", "push", "island", 0.5, 3], ["storm", "push", "sunk", 0.5, -20],
]
policies.bold = { dock = "sail" }
"""
    (folder / "x.toml").write_text(ferry + question("q", "V('dock', policy=bold)"), "utf-8")
    run("export", "x.toml")
    key = (folder / "x-key.html").read_text("utf-8")
    assert re.search(r"leave out the discount</td><td[^>]*>(.*?)<", key)[1] == "0"
