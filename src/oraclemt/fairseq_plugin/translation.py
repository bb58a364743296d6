"""Beam search with a trained model or an ensemble."""

from collections.abc import Sequence
from pathlib import Path

import torch
from fairseq import checkpoint_utils, utils
from fairseq.data import Dictionary
from fairseq.dataclass.configs import GenerationConfig
from fairseq.tasks.translation import TranslationConfig, TranslationTask

from oraclemt.corpus.limits import OUTPUT_LENGTH_MARGIN, OUTPUT_LENGTH_RATIO
from oraclemt.corpus.subwords import join_subwords
from oraclemt.evaluation.candidates import Candidate
from oraclemt.fairseq_plugin import cpu
from oraclemt.progress import progress

_BATCH_TOKENS = 1500


def translate(
    checkpoints: Sequence[Path],
    dictionary_path: Path,
    sentences: Sequence[Sequence[str]],
    beam: int,
) -> list[list[Candidate]]:
    """The finished hypotheses for each sentence of subwords. An empty one translates to nothing."""
    cpu.keep_freed_memory()
    dictionary = Dictionary.load(str(dictionary_path))
    task = TranslationTask(TranslationConfig(), dictionary, dictionary)
    models, config = checkpoint_utils.load_model_ensemble(list(map(str, checkpoints)), task=task)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    for model in models:
        model.to(device).prepare_for_inference_(config)
    search = GenerationConfig(
        beam=beam, max_len_a=OUTPUT_LENGTH_RATIO, max_len_b=OUTPUT_LENGTH_MARGIN, unnormalized=True
    )
    generator = task.build_generator(models, search)

    lines = [line for line, sentence in enumerate(sentences) if sentence]
    sources = [
        dictionary.encode_line(" ".join(sentences[i]), add_if_not_exist=False) for i in lines
    ]
    dataset = task.build_dataset_for_inference([s.long() for s in sources], list(map(len, sources)))
    candidates = [[Candidate("", 0.0, 1)] for _ in sentences]
    for batch in progress(
        dataset.batch_by_size(dataset.ordered_indices(), _BATCH_TOKENS), "translate"
    ):
        sample = dataset.collater([dataset[index] for index in batch])
        sample = utils.apply_to_sample(lambda tensor: tensor.to(device), sample)
        beams = task.inference_step(generator, models, sample)
        # fairseq sorts each batch by length, so the ids say whose translation is whose.
        for index, hypotheses in zip(sample["id"].tolist(), beams, strict=True):
            candidates[lines[index]] = [
                Candidate(
                    join_subwords([dictionary[i] for i in hypothesis["tokens"][:-1].tolist()]),
                    float(hypothesis["score"]),
                    len(hypothesis["tokens"]),
                )
                for hypothesis in hypotheses
            ]
    return candidates
