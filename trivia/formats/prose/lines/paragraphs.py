"""What the reader of typed quizzes takes, whether it comes from text, Markdown or Word."""

from typing import NamedTuple

from trivia.formats.messages import Place
from trivia.formats.text.styled import Styled


class Paragraph(NamedTuple):
    """One line that is not blank, as a person sees it, with its number or bullet in front.

    Spaces before it show how deep it is in a list. A block of code, a table or a displayed formula
    is one paragraph, however many lines it has, with the style `MARKUP`.
    """

    where: Place
    styled: Styled
    follows_blank: bool = False
    is_heading: bool = False
