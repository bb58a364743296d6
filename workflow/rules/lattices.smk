SOURCES = SETTINGS["lattices"]


rule align_words:
    input:
        tools(),
        text=CORPUS.sides("train", "words"),
    output:
        FILES.phrase_based / "alignment.gz",
    log:
        FILES.log("align_words"),
    params:
        code=code_version("align"),
    shell:
        "{ORACLEMT} lattices align {input.text:q} --out {output:q}" + LOGGED


rule estimate_language_model:
    input:
        tools(),
        text=CORPUS.target("train", "words"),
    output:
        FILES.phrase_based / "lm.arpa.gz",
    log:
        FILES.log("estimate_language_model"),
    params:
        code=code_version("language_model"),
    shell:
        "{ORACLEMT} lattices language-model {input.text:q} --out {output:q}" + LOGGED


rule extract_phrases:
    input:
        tools("lattices", "phrase_based"),
        text=CORPUS.sides("train", "words"),
        alignment=rules.align_words.output,
        language_model=rules.estimate_language_model.output,
    output:
        ini=FILES.phrase_based / "moses.ini",
        phrase_table=FILES.phrase_based / "phrase-table.gz",
        reordering_table=FILES.phrase_based / "reordering-table.gz",
    log:
        FILES.log("extract_phrases"),
    params:
        code=code_version("phrases"),
    shell:
        "{ORACLEMT} lattices phrases {input.text:q} --alignment {input.alignment:q}"
        " --language-model {input.language_model:q} --out {FILES.phrase_based:q}" + LOGGED


rule decode_lattices:
    input:
        tools("lattices", "phrase_based"),
        rules.estimate_language_model.output,
        **rules.extract_phrases.output,
        text=CORPUS.source("{split}", "words"),
        codes=CORPUS.codes,
        dictionary=CORPUS.dictionary,
    output:
        store=directory(FILES.lattices("{source}", "{split}")),
        nbest=FILES.lattices("{source}", "{split}").with_suffix(".nbest"),
    log:
        FILES.log("decode_lattices/{source}.{split}"),
    wildcard_constraints:
        source=one_of(name for name in SOURCES if SOURCES[name]["kind"] == "builtin"),
    threads: SHARED_CORES
    params:
        beam_threshold=lambda wildcards: SOURCES[wildcards.source]["beam_threshold"],
        stack_size=lambda wildcards: SOURCES[wildcards.source]["stack_size"],
        code=code_version("decode"),
    shell:
        "{ORACLEMT} lattices decode --model {input.ini:q} --source {input.text:q}"
        " --codes {input.codes:q} --dictionary {input.dictionary:q}"
        " --beam-threshold {params.beam_threshold} --stack-size {params.stack_size}"
        " --threads {threads} --out {output.store:q} --nbest {output.nbest:q}" + LOGGED


rule import_lattices:
    input:
        tools("lattices"),
        graphs=lambda wildcards: SOURCES[wildcards.source][wildcards.split],
        codes=CORPUS.codes,
        dictionary=CORPUS.dictionary,
    output:
        directory(FILES.lattices("{source}", "{split}")),
    log:
        FILES.log("import_lattices/{source}.{split}"),
    wildcard_constraints:
        source=one_of(name for name in SOURCES if SOURCES[name]["kind"] == "search-graphs"),
    params:
        code=code_version("import"),
    shell:
        "{ORACLEMT} lattices import {input.graphs:q} --codes {input.codes:q}"
        " --dictionary {input.dictionary:q} --out {output:q}" + LOGGED
