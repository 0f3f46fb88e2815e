"""Messages in the terms of the HTTP API, and of the page in each of its languages."""

from ..languages import LANGUAGES, translations, words
from ..messages import Message, Wording
from ..recipes.options import LOOK, RECIPE
from .query import without_files

FILES = {*RECIPE, *LOOK} - without_files(RECIPE, LOOK).keys()


class Parameters(Wording):
    """The HTTP API's wording. It has Python's names, but none that would lead to a file."""

    def offers(self, option: str) -> bool:
        return option not in FILES


class Labels(Wording):
    """The page's wording, which calls an option or a choice what its control says."""

    def __init__(self, language: str) -> None:
        self.words, self.translations = words(language), translations(language)

    def offers(self, option: str) -> bool:
        return f"option.{option}" in self.words

    def option(self, name: str) -> str:
        return f"“{self.words.get(f'option.{name}', name.replace('_', ' '))}”"

    def choice(self, name: str) -> str:
        return f"“{self.words.get(f'choice.{name}', name)}”"

    def translate(self, template: str) -> str:
        return self.translations.get(template, template)


def for_page(*messages: Message) -> dict[str, str] | None:
    """Word messages in every language, so that the page can switch without asking again."""

    def sentences(labels: Labels) -> str:
        return ". ".join(text[:1].upper() + text[1:] for text in map(labels.word, messages))

    return {language: sentences(Labels(language)) for language in LANGUAGES} if messages else None
