rule binarize_corpus:
    input:
        tools(),
        CORPUS.sides("train", "subwords"),
        CORPUS.sides("valid", "subwords"),
        CORPUS.dictionary,
    output:
        directory(FILES.binarized),
    log:
        FILES.log("binarize_corpus"),
    priority: 2
    params:
        code=code_version("binarize"),
    shell:
        "{ORACLEMT} student binarize {CORPUS.folder:q} --out {output:q}" + LOGGED


rule train_student:
    input:
        lambda w: tools("lattices", "oracles") if w.system in SETTINGS["systems"] else tools(),
        lambda w: list(training_inputs(SETTINGS, w.system, w.seed).values()),
        data=FILES.binarized,
    output:
        FILES.checkpoint("{system}", "{seed}"),
        FILES.curves("{system}", "{seed}"),
    log:
        FILES.log("train_student/{system}.seed{seed}"),
    priority: 1
    threads: SETTINGS["threads"]
    params:
        options=lambda w: training_options(SETTINGS, w.system, w.seed),
        folder=lambda w: str(FILES.run(w.system, w.seed)),
        code=lambda w: code_version(
            "imitation" if w.system in SETTINGS["systems"] else "teacher_forcing"
        ),
    shell:
        "{ORACLEMT} student train {input.data:q} {params.options:q} --out {params.folder:q}"
        " --code-version {ENVIRONMENT.prefix.name}-{params.code}" + LOGGED


rule translate_split:
    input:
        tools(),
        checkpoint=FILES.checkpoint("{system}", "{seed}"),
        source=CORPUS.source("{split}", "subwords"),
        dictionary=CORPUS.dictionary,
    output:
        FILES.run("{system}", "{seed}") / "{split}.candidates.jsonl",
    log:
        FILES.log("translate_split/{system}.seed{seed}.{split}"),
    threads: SETTINGS["threads"]
    params:
        beam=SETTINGS["translation"]["beam"],
        code=code_version("translate"),
    shell:
        "{ORACLEMT} student translate {input.source:q} --checkpoint {input.checkpoint:q}"
        " --dictionary {input.dictionary:q} --beam {params.beam} --out {output:q}" + LOGGED
