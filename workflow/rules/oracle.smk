ORACLE_SPLITS = ("train", "valid")
ORACLES = lattice_oracles(SETTINGS)


def oracle_of(w):
    return ORACLES[FILES.oracle_settings(w.system, int(w.number or 1))]


rule tune_oracle:
    input:
        tools("lattices", "oracles"),
        lattices=lambda w: FILES.lattices(oracle_of(w)["lattices"], "valid"),
        references=CORPUS.target("valid", "subwords"),
    output:
        FILES.oracle_settings("{system}").with_stem("oracle{number}"),
    log:
        FILES.log("tune_oracle/{system}.oracle{number}"),
    wildcard_constraints:
        number=r"\d*",
    resources:
        **needs(gigabytes=8, hours=4),
    params:
        p=lambda w: repeated("-p", oracle_of(w).get("p", [])),
        r=lambda w: repeated("-r", oracle_of(w).get("r", [])),
        order=lambda w: oracle_of(w)["order"],
        code=code_version("oracle"),
    shell:
        "{ORACLEMT} tune-oracle --lattices {input.lattices:q} --references {input.references:q}"
        " {params.p} {params.r} --order {params.order} --out {output:q}" + LOGGED


rule score_lattices:
    input:
        tools("lattices", "oracles"),
        [CORPUS.target(split, form) for split in ORACLE_SPLITS for form in ("words", "subwords")],
        stores=[FILES.lattices("{source}", split) for split in ORACLE_SPLITS],
        nbests=lambda w: [FILES.nbest(w.source, s) for s in ORACLE_SPLITS if w.source in DECODED],
    output:
        FILES.root / "lattices" / "{source}" / "quality.json",
    log:
        FILES.log("score_lattices/{source}"),
    resources:
        **needs(gigabytes=8, hours=4),
    params:
        nbest=lambda w: "--nbest" if w.source in DECODED else "",
        kind=lambda w: SOURCES[w.source]["kind"],
        decoding=lambda w: describe_decoding(SOURCES[w.source]),
        code=code_version("lattice_quality"),
    shell:
        "{ORACLEMT} score-lattices {input.stores:q} --corpus {CORPUS.folder:q}"
        " {params.nbest} {input.nbests:q} --label lattices {wildcards.source}"
        " --label kind {params.kind} --label decoding {params.decoding:q} --out {output:q}"
        + LOGGED


rule tabulate_lattices:
    input:
        expand(rules.score_lattices.output, source=SOURCES),
    output:
        FILES.root / "lattices.tsv",
    log:
        FILES.log("tabulate_lattices"),
    localrule: True
    resources:
        **SMALL,
    params:
        note=NOTE_COLUMN,
        code=code_version("table"),
    shell:
        "{DRIVER} report table {input:q} {params.note} --out {output:q}" + LOGGED


# An experiment may have no lattices.
LATTICE_TABLE = rules.tabulate_lattices.output if SOURCES else []
