SPLITS_OF_TABLE = {"scores": ["valid", "test"], "validation": ["valid"]}
RUN = FILES.run("{system}", "{seed}")


rule score_split:
    input:
        tools(),
        CORPUS.target("{split}", "words"),
        CORPUS.target("{split}", "raw"),
        candidates=RUN / "{split}.candidates.jsonl",
        validation=RUN / "valid.candidates.jsonl",
    output:
        score=RUN / "{split}.score.json",
        words=RUN / "{split}.words.txt",
        text=RUN / "{split}.txt",
    log:
        FILES.log("score_split/{system}.seed{seed}.{split}"),
    params:
        penalties=repeated("--length-penalty", SETTINGS["translation"]["length_penalties"]),
        code=code_version("score"),
    shell:
        "{ORACLEMT} score {input.candidates:q} --corpus {CORPUS.folder:q} --split {wildcards.split}"
        " --tune-on {input.validation:q} {params.penalties} --system {wildcards.system}"
        " --seed {wildcards.seed} --out {output.score:q}" + LOGGED


rule tabulate_scores:
    input:
        lambda wildcards: expand(
            rules.score_split.output.score,
            system=SYSTEMS,
            seed=SETTINGS["seeds"],
            split=SPLITS_OF_TABLE[wildcards.table],
        ),
    output:
        FILES.root / "{table}.tsv",
    log:
        FILES.log("tabulate_scores/{table}"),
    wildcard_constraints:
        table=one_of(SPLITS_OF_TABLE),
    localrule: True
    params:
        note=NOTE_COLUMN,
        code=code_version("report"),
    shell:
        "{DRIVER} report table {input:q} --column checkpoint last {params.note} --out {output:q}"
        + LOGGED


rule track_runs:
    input:
        expand(FILES.curves("{system}", "{seed}"), system=SYSTEMS, seed=SETTINGS["seeds"]),
        [FILES.oracle_settings(system) for system in ORACLES],
        table=FILES.root / "{table}.tsv",
    output:
        FILES.root / "{table}.mlflow.json",
    log:
        FILES.log("track_runs/{table}"),
    localrule: True
    threads: workflow.cores  # alone, since the store takes one writer
    params:
        config=lambda _: json.dumps(SETTINGS),
        code=code_version("report"),
    shell:
        "{DRIVER} report mlflow {input.table:q} --config {params.config:q} --out {output:q}"
        + LOGGED
