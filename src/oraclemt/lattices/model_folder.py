"""The files of a trained phrase-based model, whichever system trained it."""

import os
from pathlib import Path

from oraclemt.files import read_blocks, write_lines

PHRASE_TABLE, REORDERING_TABLE, INI = "phrase-table.gz", "reordering-table.gz", "moses.ini"
REORDERING_TYPE = "wbe-msd-bidirectional-fe-allff"

# The weights are Moses's defaults, untuned: they only decide which paths a lattice keeps.
_MOSES_INI = """\
[input-factors]
0

[mapping]
0 T 0

[distortion-limit]
6

[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=TranslationModel0 num-features=4 path=phrase-table.gz {factors}
LexicalReordering name=LexicalReordering0 num-features=6 path=reordering-table.gz {factors} {type}
Distortion
KENLM name=LM0 factor=0 path={language_model} order={order}

[weight]
UnknownWordPenalty0= 1
WordPenalty0= -1
PhrasePenalty0= 0.2
TranslationModel0= 0.2 0.2 0.2 0.2
LexicalReordering0= 0.3 0.3 0.3 0.3 0.3 0.3
Distortion0= 0.3
LM0= 0.5"""


def write_moses_ini(folder: Path, language_model: Path) -> None:
    arpa_header = next(read_blocks(language_model), "").partition("\\1-grams:")[0]
    settings = _MOSES_INI.format(
        factors="input-factor=0 output-factor=0",
        type=f"type={REORDERING_TYPE}",
        language_model=os.path.relpath(language_model, folder),
        order=arpa_header.count("ngram "),
    )
    write_lines(folder / INI, [settings])
