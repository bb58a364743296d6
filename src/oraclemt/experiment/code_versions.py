"""A hash of the code behind each stage.

Snakemake cannot see code that a rule calls as a program. As a parameter of the rule, this hash
repeats the stages that an edit affects, and no others.
"""

from functools import cache

from oraclemt.environment.location import MODULE_SOURCES
from oraclemt.files import digest
from oraclemt.project import PACKAGE, PROJECT


def _module(name: str) -> list[str]:
    parts = [*MODULE_SOURCES[name], "CMakeLists.txt", "bindings/python.hpp", f"bindings/{name}.cpp"]
    return [str(PROJECT / "oracle" / part) for part in parts]


def _in(folder: str, names: str) -> list[str]:
    return [f"{folder}/{name}.py" for name in names.split()]


_CACHING = [*_module("lattices"), *_in("lattices", "caching spelling store workers")]
_DECODING = [*_CACHING, *_in("lattices", "decoding parts")]
_ORACLE = [*_module("oracles"), *_in("oracles", "compiled lattice text_files tuning")]
_TEACHER_FORCING = [
    *_in("fairseq_plugin", "batches checkpoints cpu greedy_search incremental launching task"),
    *_in("fairseq_plugin", "teacher_forcing_criterion training translator"),
    *_in("oracles", "decoding sentences"),
    *_in("imitation", "known_gradient noise teacher_forcing"),
]
_IMITATION = [
    *_TEACHER_FORCING,
    *_module("oracles"),
    *_in("fairseq_plugin", "assembly imitation_criterion oracles"),
    "oracles",
    "imitation",
]
_TRANSLATION = [*_in("fairseq_plugin", "checkpoints translation"), "corpus/limits.py"]
_EXAMINATION = [
    *_TRANSLATION,
    *_in("fairseq_plugin", "examination incremental translator"),
    *_in("oracles", "decoding sentences teacher"),
    *_in("evaluation", "candidates findings scoring"),
    "corpus/sampling.py",
    "cli/analysis.py",
]
# Paths are relative to the package, unless they are absolute.
_SOURCES = {
    **{f"compile_{name}": _module(name) for name in MODULE_SOURCES},
    "generate": ["corpus/synthetic.py"],
    "prepare": _in(
        "corpus", "cleaning dictionary iwslt parallel preparation sampling subwords tokenizer"
    ),
    "splice": ["corpus/splicing.py"],
    "align": ["lattices/alignment.py"],
    "hold_out": ["lattices/parts.py"],
    "builtin_language_model": ["lattices/language_model.py"],
    "builtin_phrases": [*_module("phrase_based"), *_in("lattices", "model_folder phrase_model")],
    "builtin_decode": [
        *_DECODING,
        *_module("phrase_based"),
        *_in("lattices", "builtin_decoder moses_ini"),
    ],
    "moses_language_model": ["lattices/moses/training.py"],
    "moses_phrases": _in("lattices", "model_folder moses/training"),
    "moses_decode": [*_DECODING, "lattices/moses/decoder.py"],
    "merge": ["lattices/merging.py"],
    "lattice_quality": [*_ORACLE, "evaluation/lattice_quality.py"],
    "import": [*_CACHING, "lattices/search_graphs.py"],
    "oracle": _ORACLE,
    "binarize": _in("fairseq_plugin", "binarization translation"),
    "teacher_forcing": _TEACHER_FORCING,
    "imitation": _IMITATION,
    "import_checkpoint": ["fairseq_plugin/checkpoints.py"],
    "translate": _TRANSLATION,
    "score": _in("evaluation", "candidates scoring"),
    "other_domain": _in("corpus", "conversion iwslt other_domain parallel subwords tokenizer"),
    "study": [*_EXAMINATION, *_IMITATION, *_in("evaluation", "lattice_study oracle_study")],
    "probe": [*_EXAMINATION, "evaluation/exposure.py"],
    "table": _in("report", "costs curves table"),
    "tracking": _in("report", "curves provenance run_settings tracking"),
    "page": [
        *_in("report", "contents curves exhibits exports figures page provenance sentences table"),
        "report/templates",
    ],
    "differences": ["evaluation/significance.py", "report/differences.py"],
}


@cache
def code_version(stage: str) -> str:
    return digest(*(PACKAGE / source for source in _SOURCES[stage]))[:16]
