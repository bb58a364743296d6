"""Loading a checkpoint, ours or a user's, and refusing one of another dictionary."""

import hashlib
import pickle
from pathlib import Path
from typing import Any

from fairseq import checkpoint_utils
from fairseq.data import Dictionary
from fairseq.models.transformer import TransformerModelBase
from fairseq.tasks.translation import TranslationConfig, TranslationTask

from oraclemt.errors import InputError

_UNREADABLE = (pickle.UnpicklingError, EOFError, OSError, RuntimeError, LookupError, TypeError)
_OF_EACH_SIDE = "layers embed_dim ffn_embed_dim attention_heads normalize_before learned_pos"
_OF_THE_WHOLE = (
    "activation_fn no_scale_embedding no_token_positional_embeddings share_all_embeddings "
    "share_decoder_input_output_embed"
)


def task_for(source_dictionary: Path, target_dictionary: Path) -> Any:
    source, target = (Dictionary.load(str(p)) for p in (source_dictionary, target_dictionary))
    return TranslationTask(TranslationConfig(), source, target)


def dictionary_hash(task: Any) -> str:
    symbols = task.source_dictionary.symbols, task.target_dictionary.symbols
    return hashlib.sha256(repr(symbols).encode()).hexdigest()[:16]


def load_model(path: Path, task: Any) -> Any:
    """In evaluation mode. Of a checkpoint that we did not train, only the sizes can be checked."""
    try:
        state = checkpoint_utils.load_checkpoint_to_cpu(str(path))
        sizes = [len(state["model"][f"{s}.embed_tokens.weight"]) for s in ("encoder", "decoder")]
    except _UNREADABLE as error:
        raise InputError(
            f"{path} is not a whole fairseq checkpoint ({error}). Copy it again."
        ) from error
    expected = [len(task.source_dictionary), len(task.target_dictionary)]
    remedy = "Give the dictionary that it was trained with."
    if sizes != expected:
        raise InputError(
            f"{path} has {sizes[0]} source and {sizes[1]} target symbols, but the dictionary has "
            f"{expected[0]} and {expected[1]}. {remedy}"
        )
    if getattr(state["cfg"].task, "dictionary_hash", "") not in ("", dictionary_hash(task)):
        raise InputError(f"{path} was trained with another dictionary of the same size. {remedy}")
    # A training's own task would validate whichever model it built last.
    builder = TranslationTask(TranslationConfig(), task.source_dictionary, task.target_dictionary)
    (model,), _ = checkpoint_utils.load_model_ensemble([str(path)], task=builder, state=state)
    if not isinstance(model, TransformerModelBase):
        raise InputError(f"{path} holds a {type(model).__name__}. Give a transformer.")
    return model.eval()


def architecture_options(model: Any) -> list[str]:
    """What makes `fairseq-train` build this model again."""
    names = [f"{side}_{name}" for side in ("encoder", "decoder") for name in _OF_EACH_SIDE.split()]
    values = {
        f"--{n.replace('_', '-')}": getattr(model.cfg, n) for n in names + _OF_THE_WHOLE.split()
    }
    return [name if value is True else f"{name}={value}" for name, value in values.items() if value]
