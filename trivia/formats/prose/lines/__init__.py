"""What each line of a typed quiz is: a question, a choice, an answer or only text."""
