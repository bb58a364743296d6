rule write_report:
    input:
        CURVES,
        CORPUS.manifest,
        LATTICE_TABLE,
        FILES.root / "scores.tsv",
        FILES.root / "scores.differences.tsv",
        rules.tabulate_costs.output,
        analyses=[
            *rules.study_oracles.output,
            *(FILES.run(*run) / "exposure.json" for run in probed_runs(SETTINGS)),
        ],
    output:
        page=report(FILES.root / "report.html", category="The whole report"),
        parts=report(
            directory(FILES.root / "report"),
            patterns=["{name}.svg", "{name}.tsv"],
            category="Figures and tables",
        ),
    log:
        FILES.log("write_report"),
    localrule: True
    resources:
        **SMALL,
    params:
        config=RESOLVED,
        code=code_version("page"),
    shell:
        "{DRIVER} report page {input.analyses:q} --config {params.config:q}" + LOGGED


rule track_runs:
    input:
        CURVES,
        list(ORACLES),
        table=FILES.root / "{table}.tsv",
    output:
        FILES.root / "{table}.mlflow.json",
    log:
        FILES.log("track_runs/{table}"),
    localrule: True
    resources:
        **SMALL,
    params:
        config=RESOLVED,
        code=code_version("tracking"),
    shell:
        "{DRIVER} report mlflow {input.table:q} --config {params.config:q} --out {output:q}"
        + LOGGED
