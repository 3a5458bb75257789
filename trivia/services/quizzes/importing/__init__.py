"""Importing a file into a quiz."""

from trivia.services.quizzes.importing.planning import Action, Plan, Step, plan
from trivia.services.quizzes.importing.saving import carry_out

__all__ = ["Action", "Plan", "Step", "carry_out", "plan"]
