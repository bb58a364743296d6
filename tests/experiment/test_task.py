import shutil
from argparse import Namespace

import pytest
import torch

from oraclemt.fairseq_plugin.task import StudentConfig, StudentTask


def task_of(data, **options):
    names = {"data": str(data), "source_lang": "source", "target_lang": "target"}
    inherited = {"train_subset": "train", "dataset_impl": None, "required_seq_len_multiple": 1}
    return StudentTask.setup_task(StudentConfig(**names, **inherited, **options))


@pytest.mark.parametrize("second_part", [False, True])
def test_gathered_batches_are_fairseq_s(second_part, student, tmp_path):
    data = shutil.copytree(student.data, tmp_path / "data")
    for path in list(data.glob("valid.*")) if second_part else ():
        shutil.copy(path, data / path.name.replace("valid", "train1"))

    def batches(gather):
        task = task_of(data, gather_batches=gather, upsample_primary=3)
        task.load_dataset("train", combine=True)
        return list(task.get_batch_iterator(task.dataset("train"), 700).next_epoch_itr())

    ours = batches(gather=True)
    assert sum(batch["nsentences"] for batch in ours) == (1230 if second_part else 400)
    torch.testing.assert_close(ours, batches(gather=False))


def test_validation_gives_the_bleu_of_fairseq_s_search_with_one_beam(student, loaded):
    def counts(greedy):
        task = task_of(student.data, greedy_bleu=greedy, eval_bleu_remove_bpe="@@ ")
        task.tokenizer = None
        task.load_dataset("valid")
        search = task.build_generator([loaded.model], Namespace(beam=1, max_len_a=2, max_len_b=10))
        # One by one, since fairseq limits each length by the batch's longest source.
        samples = (task.dataset("valid").collater([pair]) for pair in task.dataset("valid"))
        scores = (task._inference_with_bleu(search, each, loaded.model.eval()) for each in samples)
        return [(bleu.counts, bleu.totals) for bleu in scores]

    ours = counts(greedy=True)
    assert any(matches[1] for matches, _ in ours)
    assert ours == counts(greedy=False)
