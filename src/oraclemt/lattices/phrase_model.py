"""The phrase table, the reordering table and the `moses.ini` that joins them."""

import os
from pathlib import Path

from oraclemt._phrase_based import write_tables
from oraclemt.files import create_bytes, read_blocks, write_lines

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
REORDERING_TYPE = "wbe-msd-bidirectional-fe-allff"


def train_phrase_model(
    source: Path, target: Path, alignment: Path, language_model: Path, folder: Path
) -> int:
    """Write the model into `folder`, and return its number of phrase pairs."""
    with (
        create_bytes(folder / "phrase-table.gz") as phrase_table,
        create_bytes(folder / "reordering-table.gz") as reordering_table,
    ):
        pairs = write_tables(source, target, alignment, phrase_table, reordering_table)
    arpa_header = next(read_blocks(language_model), "").partition("\\1-grams:")[0]
    settings = _MOSES_INI.format(
        factors="input-factor=0 output-factor=0",
        type=f"type={REORDERING_TYPE}",
        language_model=os.path.relpath(language_model, folder),
        order=arpa_header.count("ngram "),
    )
    write_lines(folder / "moses.ini", [settings])
    return pairs
