# A model is trained by a `kind` of system on a `text`: all training pairs, or all but one fold.
MODEL = FILES.phrase_based / "{text}" / "{kind}"
WITHOUT_FOLD = [
    FILES.phrase_based / "without-{fold}" / f"{name}.gz"
    for name in ("source", "target", "alignment")
]


def aligned_text(wildcards):
    if wildcards.text == ALL_TEXT:
        return rules.hold_out_fold.input.text
    return expand(WITHOUT_FOLD, fold=wildcards.text.removeprefix("without-"))


def moses_option(kind):
    return [f"--moses={Path(SETTINGS['moses']).expanduser()}"] if kind == "moses" else []


rule align_words:
    input:
        tools(),
        text=CORPUS.sides("train", "words"),
    output:
        FILES.phrase_based / "alignment.gz",
    log:
        FILES.log("align_words"),
    resources:
        **needs(gigabytes=8, hours=4),
    params:
        code=code_version("align"),
    shell:
        "{ORACLEMT} lattices align {input.text:q} --out {output:q}" + LOGGED


rule hold_out_fold:
    input:
        tools(),
        text=[*CORPUS.sides("train", "words"), *rules.align_words.output],
    output:
        WITHOUT_FOLD,
    log:
        FILES.log("hold_out_fold/{fold}"),
    localrule: True
    resources:
        **SMALL,
    params:
        code=code_version("hold_out"),
    shell:
        "{ORACLEMT} lattices hold-out {input.text:q} --fold {wildcards.fold} --out {output:q}"
        + LOGGED


rule estimate_language_model:
    input:
        tools(),
        text=lambda w: aligned_text(w)[1],
    output:
        MODEL / "lm.arpa.gz",
    log:
        FILES.log("estimate_language_model/{text}.{kind}"),
    resources:
        **needs(gigabytes=16, hours=1),
    params:
        moses=lambda w: moses_option(w.kind),
        code=lambda w: code_version(f"{w.kind}_language_model"),
    shell:
        "{ORACLEMT} lattices language-model {input.text:q} {params.moses:q} --out {output:q}"
        + LOGGED


rule extract_phrases:
    input:
        lambda w: tools("lattices", "phrase_based") if w.kind == "builtin" else tools(),
        text=lambda w: aligned_text(w)[:2],
        alignment=lambda w: aligned_text(w)[2],
        language_model=rules.estimate_language_model.output,
    output:
        ini=MODEL / INI,
        phrase_table=MODEL / PHRASE_TABLE,
        reordering_table=MODEL / REORDERING_TABLE,
    log:
        FILES.log("extract_phrases/{text}.{kind}"),
    resources:
        **needs(gigabytes=16, hours=2),
    params:
        folder=subpath(output.ini, parent=True),
        moses=lambda w: moses_option(w.kind),
        code=lambda w: code_version(f"{w.kind}_phrases"),
    shell:
        "{ORACLEMT} lattices phrases {input.text:q} --alignment {input.alignment:q}"
        " --language-model {input.language_model:q} {params.moses:q} --out {params.folder:q}"
        + LOGGED
