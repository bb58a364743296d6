ANALYSIS = SETTINGS["analysis"]
PRUNED = next(iter(DECODED), None)
FURTHER_ORACLES = further_oracles(SETTINGS)
PRUNED_STORE = FILES.analysis / "beam-{threshold}.lattices"
OTHER_DOMAIN = other_domain_files(SETTINGS)
STUDIED = ("baseline", SETTINGS["seeds"][0])


def start_of(w):
    start = RECIPES[w.system].start
    return [FILES.checkpoint(start, w.seed)] if start else []


rule decode_for_study:
    input:
        lambda _: decoder_tools(PRUNED),
        model=lambda _: decoder_model(PRUNED, ALL_TEXT),
        text=CORPUS.source("valid", "words"),
        codes=CORPUS.codes,
        dictionary=CORPUS.dictionary,
    output:
        store=directory(PRUNED_STORE),
        nbest=PRUNED_STORE.with_suffix(".nbest"),
        usage=PRUNED_STORE.with_suffix(".usage"),
    log:
        FILES.log("decode_for_study/{threshold}"),
    resources:
        **needs(gigabytes=16, hours=4),
    params:
        search=lambda w: search_options(SOURCES[PRUNED] | {"beam_threshold": w.threshold}),
        moses=lambda _: moses_option(SOURCES[PRUNED]["kind"]),
        code=lambda _: code_version(SOURCES[PRUNED]["kind"] + "_decode"),
    shell:
        "{ORACLEMT} lattices decode --model {input.model[0]:q} --source {input.text:q}"
        " {params.search} {params.moses:q} --codes {input.codes:q} --dictionary {input.dictionary:q}"
        " --out {output.store:q} --nbest {output.nbest:q} --usage {output.usage:q}" + LOGGED


rule study_oracles:
    input:
        tools("lattices", "oracles"),
        CORPUS.sides("valid", "subwords"),
        [path for system in FURTHER_ORACLES.values() for path in files_named(system)],
        checkpoint=FILES.checkpoint(*STUDIED),
        translations=FILES.words(*STUDIED, "valid"),
        stores=[
            *expand(str(PRUNED_STORE), threshold=ANALYSIS["beam_thresholds"] if PRUNED else []),
            *(FILES.lattices(source, "valid") for source in SOURCES if source not in DECODED),
        ],
    output:
        FILES.analysis / "oracles.json",
    log:
        FILES.log("study_oracles"),
    threads: SETTINGS["threads"]
    resources:
        **needs(gigabytes=16, hours=4, gpus=GPU),
    params:
        stores=lambda _, input: repeated("--lattices", input.stores),
        oracles=lambda _: [
            word
            for name, system in FURTHER_ORACLES.items()
            for word in ("--oracle", name, json.dumps(system))
        ],
        sentences=ANALYSIS["sentences"],
        code=code_version("study"),
    shell:
        "{ORACLEMT} student study --corpus {CORPUS.folder:q} --checkpoint {input.checkpoint:q}"
        " --translations {input.translations:q} {params.stores:q} {params.oracles:q}"
        " --sentences {params.sentences} --out {output:q}" + LOGGED


rule prepare_other_domain:
    input:
        tools(),
        CORPUS.codes,
        CORPUS.manifest,
        [file.path for file in OTHER_DOMAIN],
    output:
        FILES.other_domain.sides("test", "subwords"),
        FILES.other_domain.manifest,
    log:
        FILES.log("prepare_other_domain"),
    priority: 2  # so that a fault in this text shows before any training
    localrule: True
    resources:
        **SMALL,
    params:
        options=file_options(OTHER_DOMAIN),
        code=code_version("other_domain"),
    shell:
        "{ORACLEMT} corpus other-domain {CORPUS.folder:q} {params.options:q}"
        " --out {FILES.other_domain.folder:q}" + LOGGED


rule probe_student:
    input:
        tools(),
        CORPUS.sides("test", "subwords"),
        rules.prepare_other_domain.output if OTHER_DOMAIN else [],
        checkpoint=FILES.checkpoint("{system}", "{seed}"),
        before=start_of,
        score=RUN / "valid.score.json",
    output:
        RUN / "exposure.json",
    log:
        FILES.log("probe_student/{system}.seed{seed}"),
    threads: SETTINGS["threads"]
    resources:
        **needs(gigabytes=16, hours=2, gpus=GPU),
    params:
        before=lambda _, input: repeated("--before", input.before),
        other=repeated("--other-domain", [FILES.other_domain.folder] if OTHER_DOMAIN else []),
        beam=SETTINGS["translation"]["beam"],
        sweep=repeated("--sweep", ANALYSIS["beams"]),
        sizes=[ANALYSIS["sentences"], ANALYSIS["beam_sentences"]],
        code=code_version("probe"),
    shell:
        "{ORACLEMT} student probe --corpus {CORPUS.folder:q} --checkpoint {input.checkpoint:q}"
        " --score {input.score:q} {params.before:q} {params.other:q} --beam {params.beam}"
        " --sentences {params.sizes[0]} {params.sweep} --sweep-sentences {params.sizes[1]}"
        " --out {output:q}" + LOGGED
