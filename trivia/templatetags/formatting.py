"""Showing a question's words, which are formatted if the question says so."""

from django import template

from trivia import question_html

register = template.Library()

register.filter(question_html.translated)
register.filter(question_html.picture_description)
register.filter(question_html.formatted)
register.filter(question_html.passage)
register.filter(question_html.plain)
register.filter(question_html.answer_line)
register.simple_tag(question_html.heading)
register.simple_tag(question_html.clues)
register.simple_tag(question_html.match_labels)
register.filter(question_html.problems)
