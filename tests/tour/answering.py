"""Answers a question of any kind, by the names of its fields."""

import re

from tests.support.playing import post
from tests.tour import content


def answer(page, skill=0, round=None):
    """Skill 0 tries to be right, and the others are more and more wrong."""
    buttons = [each for each in page.buttons if "round" in each.data and not each.disabled]
    round = str(round or buttons[0].data["round"])
    buttons = [each for each in buttons if each.data["round"] == round]
    form = next(each for each in page.html.split("<form") if f'"round" value="{round}"' in each)
    action, data = buttons[0].action.partition("#")[0], {"round": round}

    def positions(name):
        return list(range(form.count(f'name="{name}"')))

    if choices := [each for each in buttons if "choice" in each.data]:
        fitting = [each for each in choices if (each.label in content.RIGHT) == (skill == 0)]
        data = (fitting or choices)[0].data
    elif positions("choice"):
        boxes = re.findall(r'<span>(.*?)</span><input [^>]*value="(\d)"', form)
        data["choice"] = [at for label, at in boxes if label in content.RIGHT][skill > 0 :]
    elif positions("place") or positions("match"):
        data |= {"place": positions("place"), "match": positions("match")}
    elif positions("text"):
        is_number = 'aria-describedby="instruction' in form
        data["text"] = ("9.81", "3.5", "12")[skill % 3] if is_number else content.TYPED[skill % 3]
    elif positions("word0"):
        data |= {f"word{at}": word for at, word in enumerate(content.STOP_WORDS[skill > 1 :])}
    elif positions("letter"):
        for letter in "q" + content.WORD[skill:-1]:
            post(page.client, action, round=round, letter=letter)
        data["letter"] = content.WORD[-1]
    return post(page.client, action, **data)
