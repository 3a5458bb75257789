"""One quiz, typed in any layout, and what it must be read as."""

QUIZ = [
    ("Which gas, by volume, fills most of the air?", ["Oxygen", "Nitrogen", "Argon", "Neon"], 1),
    ("Who wrote Emma?", ["Jane Austen", "E. M. Forster", "A. A. Milne", "George Eliot"], 0),
    ("Which language has classes?", ["Forth", "COBOL-60", "Algol", "C++"], 3),
    ("What is 2 - 7?", ["+5", "9", "-5", "0.5"], 2),
]
EXPECTED = [(text, choices[right], set(choices)) for text, choices, right in QUIZ]


def names(n, at, text):
    return {"n": n, "a": "abcd"[at], "A": "ABCD"[at], "text": text}


def typed(number, label, *, mark="{label}{text}", answer="", gap="\n", between="\n"):
    blocks = []
    for n, (text, choices, right) in enumerate(QUIZ, start=1):
        listed = [
            (mark if at == right else "{label}{text}").format(
                label=label.format(**names(n, at, choice)), text=choice
            )
            for at, choice in enumerate(choices)
        ]
        last = [answer.format(**names(n, right, choices[right]))] * bool(answer)
        blocks.append("\n".join([number.format(n=n) + text, between.join(listed), *last]))
    return f"\n{gap}".join(blocks) + "\n"
