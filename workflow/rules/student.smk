ENSEMBLES = ensembles(SETTINGS)
IMPORTED = [name for name, recipe in RECIPES.items() if "checkpoint" in recipe.training]


def training_tools(w):
    system = RECIPES[w.system].system
    if not system:
        return tools()
    checks = expand(rules.check_user_code.output, system=w.system) if user_files(system) else []
    return [*tools("lattices", "oracles"), *checks]


rule binarize_corpus:
    input:
        tools(),
        CORPUS.sides("train", "subwords"),
        CORPUS.sides("valid", "subwords"),
        CORPUS.dictionaries,
    output:
        directory(FILES.binarized(spliced=False)),
    log:
        FILES.log("binarize_corpus"),
    priority: 2
    resources:
        **SMALL,
    params:
        code=code_version("binarize"),
    shell:
        "{ORACLEMT} student binarize {CORPUS.folder:q} --out {output:q}" + LOGGED


# Alone and first, so that a mistake in a user's oracle or loss shows before any training.
rule check_user_code:
    input:
        tools(),
        lambda w: user_files(RECIPES[w.system].system),
    output:
        touch(FILES.root / "systems" / "{system}" / "checked"),
    log:
        FILES.log("check_user_code/{system}"),
    priority: 3
    localrule: True
    threads: workflow.cores
    resources:
        **SMALL,
    params:
        system=lambda w: json.dumps(RECIPES[w.system].system),
    shell:
        "{ORACLEMT} student check {params.system:q}" + LOGGED


rule import_checkpoint:
    input:
        tools(),
        CORPUS.dictionaries,
        checkpoint=lambda w: RECIPES[w.system].training["checkpoint"],
    output:
        checkpoint=FILES.checkpoint("{system}", "{seed}"),
        curves=FILES.curves("{system}", "{seed}"),
    log:
        FILES.log("import_checkpoint/{system}.seed{seed}"),
    wildcard_constraints:
        system=one_of(IMPORTED),
    priority: 3
    localrule: True
    resources:
        **SMALL,
    params:
        folder=subpath(output.checkpoint, parent=True),
        code=code_version("import_checkpoint"),
    shell:
        "{ORACLEMT} student import {input.checkpoint:q} --corpus {CORPUS.folder:q}"
        " --out {params.folder:q}" + LOGGED


rule train_student:
    input:
        training_tools,
        lambda w: training_inputs(SETTINGS, w.system, w.seed),
        data=lambda w: FILES.binarized(RECIPES[w.system].spliced),
    output:
        FILES.checkpoint("{system}", "{seed}"),
        FILES.curves("{system}", "{seed}"),
    log:
        FILES.log("train_student/{system}.seed{seed}"),
    wildcard_constraints:
        system=one_of(name for name in RECIPES if name not in IMPORTED),
    priority: 1
    threads: SETTINGS["threads"] * SETTINGS["gpus"]
    resources:
        **needs(gigabytes=16, hours=12, gpus=GPU * SETTINGS["gpus"]),
    params:
        options=lambda w: training_options(SETTINGS, w.system, w.seed),
        folder=subpath(output[0], parent=True),
        processes=SETTINGS["gpus"],
        code=lambda w: code_version("imitation" if RECIPES[w.system].system else "teacher_forcing"),
    shell:
        "{ORACLEMT} student train {input.data:q} {params.options:q} --out {params.folder:q}"
        " --processes {params.processes} --code-version {ENVIRONMENT.prefix.name}-{params.code}"
        + LOGGED


# For `oraclemt translate`, since folders of seeds that the config has dropped stay on the disk.
rule list_members:
    input:
        lambda w: ENSEMBLES[w.system],
    output:
        FILES.members("{system}", "{seed}"),
    log:
        FILES.log("list_members/{system}.seed{seed}"),
    localrule: True
    resources:
        **SMALL,
    params:
        folder=subpath(output[0], parent=True),
    shell:
        "realpath --no-symlinks --relative-to {params.folder:q} {input:q} >{output:q} 2>{log:q}"


rule translate_split:
    input:
        tools(),
        CORPUS.dictionaries,
        lambda w: [FILES.members(w.system, w.seed)] if w.system in ENSEMBLES else [],
        checkpoints=lambda w: ENSEMBLES.get(w.system, [FILES.checkpoint(w.system, w.seed)]),
        source=CORPUS.source("{split}", "subwords"),
    output:
        FILES.run("{system}", "{seed}") / "{split}.candidates.jsonl",
    log:
        FILES.log("translate_split/{system}.seed{seed}.{split}"),
    threads: SETTINGS["threads"]
    resources:
        **needs(gigabytes=8, hours=2, gpus=GPU),
    params:
        checkpoints=lambda _, input: repeated("--checkpoint", input.checkpoints),
        beam=SETTINGS["translation"]["beam"],
        code=code_version("translate"),
    shell:
        "{ORACLEMT} student translate {input.source:q} {params.checkpoints:q}"
        " --corpus {CORPUS.folder:q} --beam {params.beam} --out {output:q}" + LOGGED
