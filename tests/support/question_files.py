"""Question files for tests to import."""

import base64
import io

from PIL import Image

HEADER = "question,correct,wrong1,wrong2,clue1,explanation,category\n"
# As Excel saves it in much of Europe. Its third line names a choice that is not there.
EXCEL_CSV = (
    "Question;Option A;Option B;Option C;Answer\r\n"
    "Où est la tour Eiffel ?;Wrong Lyon;Right Paris;Wrong Orléans;B\r\n"
    "Quelle rivière ?;Wrong Rhône;Right Seine;Wrong Saône;F\r\n"
    "Quel café ?;Right crème;Wrong thé;Wrong bière;A\r\n"
).encode("cp1252")
SUMS = "question,option 1,option 2,option 3,answer\n1+1?,2,3,1,2\n2+1?,3,1,2,3\n0+1?,2,1,3,1\n"
# The 1 is meant to be a 4. It is no choice, so position fits one row more than text does.
SUMS_WITH_A_TYPO = SUMS + "2+2?,5,4,3,1\n"


def numbered(count, category=""):
    rows = (f"Fact {n}?,Right {n},Wrong {n}a,Wrong {n}b,,,{category}\n" for n in range(count))
    return HEADER + "".join(rows)


def png(size=(8, 8)):
    file = io.BytesIO()
    Image.new("1", size).save(file, "PNG")
    return file.getvalue()


def moodle_xml(*pictures):
    questions = (
        f"""<question type="multichoice"><questiontext format="html">
        <text><![CDATA[<p>Flag {number}?</p><img src="@@PLUGINFILE@@/peru.png">]]></text>
        <file name="peru.png" path="/" encoding="base64">{base64.b64encode(picture).decode()}</file>
        </questiontext><single>true</single>
        <answer fraction="100"><text>Peru</text></answer>
        <answer fraction="0"><text>Chile</text></answer></question>"""
        for number, picture in enumerate(pictures)
    )
    return f'<?xml version="1.0"?><quiz>{"".join(questions)}</quiz>'


EVERY_KIND = """question,correct,wrong1,kind,unit,options,formatted
Capital of Peru?,Lima,Quito,choice,,,
Which are prime?,"2
3",4,several,,,
Who wrote 1984?,"Orwell
Eric Blair",,typed,,forgives typos,
What is g?,9.81 ± 0.05,,number,m/s²,closest wins,
Smallest first,"ant
cat
cow",,order,,,
Pair the young,"cow -> calf
cat -> kitten",foal,match,,,
Having fun?,"Yes
No",,poll,,,
**Thank you**,,,slide,,,yes
A loaf,3.49,,price,€,,
Stop!,"Animal
Pop star",,stop,M,,
A pet,Guinea pig,,hangman,,,
"""
