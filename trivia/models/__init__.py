from trivia.models.assignments import Assignment, Extension
from trivia.models.clues import GameSummary, Score, TriviaGame
from trivia.models.games import Game
from trivia.models.groups import Grade, Group, Member
from trivia.models.hangman import HangmanGame, HangmanPuzzle, HangmanScore, HangmanWord
from trivia.models.learning import MetQuestions, Review
from trivia.models.lists import Attempt, ListedQuestion, QuestionList
from trivia.models.players import ApiToken, Identity, User
from trivia.models.price import PriceGame, Product
from trivia.models.questions import Category, Difficulty, Question, QuestionStats, Report
from trivia.models.quizzes import Quiz, QuizQuestion
from trivia.models.rooms import Room
from trivia.models.site import SiteValue, StarterItem, Tally
from trivia.models.sittings import Ballot, Mark, Seat, SeatAnswer, Sitting
from trivia.models.standings import Standing
from trivia.models.stop import Round, StopScore, Submission, Suggestion, ValidAnswer, WordCategory
from trivia.models.teams import Adjustment, Team
from trivia.models.timed import TimedGame
from trivia.models.turns import Turn

__all__ = [
    "Adjustment",
    "ApiToken",
    "Assignment",
    "Attempt",
    "Ballot",
    "Category",
    "Difficulty",
    "Extension",
    "Game",
    "GameSummary",
    "Grade",
    "Group",
    "HangmanGame",
    "HangmanPuzzle",
    "HangmanScore",
    "HangmanWord",
    "Identity",
    "ListedQuestion",
    "Mark",
    "Member",
    "MetQuestions",
    "PriceGame",
    "Product",
    "Question",
    "QuestionList",
    "QuestionStats",
    "Quiz",
    "QuizQuestion",
    "Report",
    "Review",
    "Room",
    "Round",
    "Score",
    "Seat",
    "SeatAnswer",
    "SiteValue",
    "Sitting",
    "Standing",
    "StarterItem",
    "StopScore",
    "Submission",
    "Suggestion",
    "Tally",
    "Team",
    "TimedGame",
    "TriviaGame",
    "Turn",
    "User",
    "ValidAnswer",
    "WordCategory",
]
