"""Which of the bank's questions a player has met, and which they should see again."""

import zlib
from base64 import b64decode, b64encode

from django.db import models

from trivia.models.players import User
from trivia.models.questions import Question
from trivia.rules.bank.reviews import Memory


class MetQuestions(models.Model):
    """The questions of a player's turns up to one turn, so that a draw need not read them all."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    last_turn = models.BigIntegerField(default=0)
    # This is one of `rules.bank.id_sets`, compressed. It is text because a backup holds no bytes.
    packed = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.user_id}: {self.ids.bit_count()}"

    @property
    def ids(self) -> int:
        return int(zlib.decompress(b64decode(self.packed)), 16) if self.packed else 0

    @ids.setter
    def ids(self, ids: int) -> None:
        self.packed = b64encode(zlib.compress(b"%x" % ids)).decode()


class Review(models.Model):
    """A question that a player missed or needed clues for, and the day on which it comes back."""

    user = models.ForeignKey(User, models.CASCADE, related_name="reviews", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")
    due = models.DateField()
    stability = models.FloatField()
    difficulty = models.FloatField()
    answered_at = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "question"], name="one_review_per_question"),
        )
        indexes = (models.Index(fields=["user", "due"], name="review_due"),)

    def __str__(self) -> str:
        return f"{self.question_id}: {self.due}"

    @property
    def memory(self) -> Memory:
        return Memory(self.stability, self.difficulty, self.answered_at)
