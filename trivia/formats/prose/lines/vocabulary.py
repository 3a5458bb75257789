"""The words that give a typed quiz its shape, in the usual languages, as regular expressions."""

QUESTION = (
    "q|question|ques|frage|aufgabe|pregunta|pergunta|quest[aã]o|domanda|vraag|pytanie|otázka"
    "|soru|soal|câu(?: hỏi)?|вопрос|питання|ερώτηση|السؤال|سؤال|שאלה|प्रश्न|问题|問題|問|문제"
)
_ANSWER = (
    "answers?|ans|r[ée]ponses?|antwort(?:en)?|respuestas?|respostas?|rispost[ae]|antwoord(?:en)?"
    "|odpowied(?:ź|zi)|odpověď|răspuns|svar|vastaus|cevap|yanıt|jawaban|đáp án|ответы?|відповідь"
    "|απάντηση|الإجابة|الجواب|תשובה|उत्तर|答案|正解|答え|정답"
)
CORRECT = (
    "correct[aeo]?s?|corret[ao]s?|corrett[ae]|cert[ao]|esatta|right|bonnes?|richtige?|juiste?|goede"
    "|poprawna|prawidłowa|doğru|kunci|benar|đúng|правильн(?:ый|ые|о|а)|верный|الصحيحة|正确"
)
_CHOICE = "options?|choices?|opci[oó]n|alternativa|letra"
ANSWER = (
    rf"(?:the )?(?:(?:{CORRECT}) ?)?(?:{_ANSWER})(?:\(s\))?(?: (?:{CORRECT}))?"
    rf"|(?:{CORRECT}) (?:{_CHOICE})|(?:{_CHOICE}) (?:{CORRECT})"
)
# These give the answer too, unless a line before them has given it.
SOLUTION = "correct[ao]?|corret[ao]|richtig|key|solution|l[öo]sung|soluci[oó]n|gabarito|kunci|r"
EXPLANATION = (
    "explanation|feedback|rationale|reason|explication|erklärung|begründung|explicaci[oó]n"
    "|explicação|justificativa|spiegazione|uitleg|wyjaśnienie|açıklama|pembahasan|giải thích"
    "|пояснение|объяснение|解析|解説|해설"
)
CHOICES = "options|choices|alternativas|opciones|opções|choix|варианты(?: ответов?)?"
KEY = (
    "answer ?(?:key|sheet|section)|answers|key|solutions|mark scheme|corrigé|r[ée]ponses|lösungen"
    "|antworten|lösungsschlüssel|respuestas|soluciones|clave|respostas|gabarito|risposte|soluzioni"
    "|antwoorden|odpowiedzi|cevaplar|cevap anahtarı|kunci(?: jawaban)?|đáp án|ответы|ключ"
    "|відповіді|الإجابات|答案|解答|정답"
)
# A heading with one of these is an instruction, although it mentions answers.
INSTRUCTION = "choose|select|circle|write|tick|give|short|long|your|following|multiple"
SECTION = (
    "round|part|section|runde|teil|manche|partie|ronda|parte|secci[oó]n|rodada|ronde|deel|runda"
    "|bölüm|bagian|phần|раунд|тур|часть|раздел"
)
