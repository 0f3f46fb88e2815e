import ast
import pickle
import re

import pytest
from running import refusal, run
from templates import first_arguments, page_templates

import kuwinda
from kuwinda import KuwindaError
from kuwinda.books.options import BOOK
from kuwinda.datasets.options import DATASET
from kuwinda.languages import LANGUAGES, translations
from kuwinda.page.query import MAZE
from kuwinda.recipes.options import READING


@pytest.mark.slow
def test_no_message_is_worded_before_it_is_shown():
    worded = (ast.JoinedStr, ast.BinOp)
    assert [ast.unparse(node) for _, node in first_arguments() if isinstance(node, worded)] == []


@pytest.mark.slow
def test_templates_name_only_options_that_exist():
    texts = [node.value for _, node in first_arguments() if isinstance(node, ast.Constant)]
    named = set(re.findall("`(.*?)`", " ".join(texts)))
    assert named - {*MAZE, *BOOK, *DATASET, *READING} == {"cover", "format", "port", "seeds"}


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_message_is_translated_with_the_same_fields_in_each_clause(language):
    def fields(template):
        return [sorted(re.findall("`.*?`|{.*?}", clause)) for clause in template.split("; ")]

    translated = {english: fields(text) for english, text in translations(language).items()}
    assert translated == {template: fields(template) for template in page_templates()}


@pytest.mark.slow
def test_the_pages_own_english_rewords_only_templates_that_exist():
    assert translations("en").keys() <= set(page_templates())


def test_each_front_end_words_an_error_in_its_own_terms(client):
    with pytest.raises(KuwindaError) as caught:
        kuwinda.generate(5, hunt="backtrack", max_walk=3)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert str(error) == "max_walk would do nothing when hunt is backtrack"
        assert error.option == "max_walk"
    assert refusal("make --hunt backtrack --max-walk 3") == (
        "kuwinda: --max-walk would do nothing when --hunt is backtrack"
    )
    assert client.get("/maze.svg?hunt=backtrack&max_walk=3").json() == {
        "error": "max_walk would do nothing when hunt is backtrack",
        "option": "max_walk",
        "page": {
            "en": "“Longest walk” would do nothing when “Hunting rule” is “Backtrack”",
            "sw": "“Kikomo cha mwendo” haina kazi wakati “Kanuni ya kuwinda” ni “Rudi nyuma”",
        },
    }


def test_advice_names_only_what_is_on_offer(client):
    cause = "the built-in font has no '迷' (U+8FF7 CJK UNIFIED IDEOGRAPH-8FF7)"
    assert refusal("make --mask-text 迷").endswith("; set --mask-font to a font that has it")
    assert refusal("draw 9-1-t5c73o") == f"kuwinda: {cause}"
    answer = client.get("/maze.svg?mask_text=迷").json()
    assert (answer["error"], answer["page"]["en"]) == (cause, f"T{cause[1:]}")


def test_a_warning_is_worded_like_an_error(client):
    with pytest.warns(UserWarning, match="^the mask's lines are too thin for size 20x4; try"):
        kuwinda.generate(20, mask_text="AMANI")
    assert run("make 20 --mask-text AMANI").stderr.startswith("kuwinda: warning: the mask's lines")
    warning = client.get("/page/view?width=20&mask_text=AMANI").json()["warning"]
    assert warning["sw"].startswith("Mistari ya umbo ni myembamba mno kwa ukubwa wa 20x4")


@pytest.mark.parametrize("text", ["max_walk", "`max_walk`", "{value}", "{name:9}", "a; b"])
def test_what_a_user_typed_is_quoted_as_it_is(text):
    assert refusal(["make", "--hunt", text]).endswith(f"or backtrack, not {text!r}")


def test_a_program_can_still_raise_the_error_with_its_own_text():
    error = KuwindaError("{a:b} is wrong; mend it", "width")
    assert (str(error), error.args, error.option) == (error.args[0], (str(error),), "width")
    assert str(error) == "{a:b} is wrong; mend it"
