SPLITS_OF_TABLE = {"scores": ["valid", "test"], "validation": ["valid"]}
CURVES = [FILES.curves(name, seed) for name, recipe in RECIPES.items() for seed in recipe.seeds]
RUN = FILES.run("{system}", "{seed}")


def of_each_run(output):
    return lambda w: [
        str(output).format(system=system, seed=seed, split=split)
        for system, seed in scored_runs(SETTINGS)
        for split in SPLITS_OF_TABLE[w.table]
    ]


rule score_split:
    input:
        tools(),
        CORPUS.target("{split}", "words"),
        CORPUS.target("{split}", "raw"),
        candidates=RUN / "{split}.candidates.jsonl",
        validation=RUN / "valid.candidates.jsonl",
    output:
        score=RUN / "{split}.score.json",
        words=FILES.words("{system}", "{seed}", "{split}"),
        text=RUN / "{split}.txt",
    log:
        FILES.log("score_split/{system}.seed{seed}.{split}"),
    localrule: True
    resources:
        **SMALL,
    params:
        penalties=repeated("--length-penalty", SETTINGS["translation"]["length_penalties"]),
        code=code_version("score"),
    shell:
        "{ORACLEMT} score {input.candidates:q} --corpus {CORPUS.folder:q} --split {wildcards.split}"
        " --tune-on {input.validation:q} {params.penalties} --system {wildcards.system}"
        " --seed {wildcards.seed} --out {output.score:q}" + LOGGED


rule tabulate_scores:
    input:
        of_each_run(rules.score_split.output.score),
    output:
        FILES.root / "{table}.tsv",
    log:
        FILES.log("tabulate_scores/{table}"),
    wildcard_constraints:
        table=one_of(SPLITS_OF_TABLE),
    localrule: True
    resources:
        **SMALL,
    params:
        note=NOTE_COLUMN,
        code=code_version("table"),
    shell:
        "{DRIVER} report table {input:q} --column checkpoint last {params.note} --out {output:q}"
        + LOGGED


rule compare_systems:
    input:
        tools(),
        of_each_run(rules.score_split.output.words),
    output:
        FILES.root / "{table}.differences.tsv",
    log:
        FILES.log("compare_systems/{table}"),
    localrule: True
    resources:
        **SMALL,
    params:
        config=RESOLVED,
        splits=lambda w: repeated("--split", SPLITS_OF_TABLE[w.table]),
        code=code_version("differences"),
    shell:
        "{ORACLEMT} report differences --config {params.config:q} {params.splits} --out {output:q}"
        + LOGGED


rule tabulate_costs:
    input:
        CURVES,
    output:
        FILES.root / "costs.tsv",
    log:
        FILES.log("tabulate_costs"),
    localrule: True
    resources:
        **SMALL,
    params:
        config=RESOLVED,
        code=code_version("table"),
    shell:
        "{DRIVER} report costs --config {params.config:q} --out {output:q}" + LOGGED
