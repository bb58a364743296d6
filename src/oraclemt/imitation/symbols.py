"""The ids of the special tokens. Every id from END upwards is an action."""

from oraclemt.corpus.dictionary import SPECIAL_SYMBOLS

PAD = SPECIAL_SYMBOLS.index("<pad>")
END = SPECIAL_SYMBOLS.index("</s>")  # it also starts the decoder's input
