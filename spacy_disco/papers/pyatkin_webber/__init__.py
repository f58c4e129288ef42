"""The senses of conjoined verb phrases."""
