from django import template

from trivia import dates

register = template.Library()
register.filter(dates.when)
