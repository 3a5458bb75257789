"""Rules for the bank's questions: who has met them, when they return and who wrote them."""
