from sacrebleu.metrics import BLEU

ADD_ONE_BLEU = BLEU(tokenize="none", smooth_method="add-k", smooth_value=1, effective_order=True)


def sacrebleu(hypothesis, reference):
    return ADD_ONE_BLEU.sentence_score(" ".join(hypothesis), [" ".join(reference)]).score / 100
