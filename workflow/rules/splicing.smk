SPLICING = SETTINGS["splicing"]


rule splice_sources:
    input:
        tools(),
        text=CORPUS.source("train", "words"),
    output:
        FILES.spliced / "source.txt",
    log:
        FILES.log("splice_sources"),
    priority: 2
    localrule: True
    resources:
        **SMALL,
    params:
        pairs=SPLICING["pairs"],
        code=code_version("splice"),
    shell:
        "{ORACLEMT} corpus splice {input.text:q} --count {params.pairs} --out {output:q}" + LOGGED


# Narrow search, since only the best translation is kept.
rule translate_spliced:
    input:
        lambda _: decoder_tools(SPLICING["lattices"]),
        model=lambda _: decoder_model(SPLICING["lattices"], ALL_TEXT),
        text=rules.splice_sources.output,
    output:
        nbest=FILES.spliced / "target.nbest",
    log:
        FILES.log("translate_spliced"),
    priority: 2
    threads: SHARED_CORES
    resources:
        **needs(gigabytes=16, hours=4),
    params:
        moses=lambda _: moses_option(SOURCES[SPLICING["lattices"]]["kind"]),
        code=lambda _: code_version(SOURCES[SPLICING["lattices"]]["kind"] + "_decode"),
    shell:
        "{ORACLEMT} lattices decode --model {input.model[0]:q} --source {input.text:q}"
        " --beam-threshold 0.2 --stack-size 10 {params.moses:q} --threads {threads}"
        " --nbest {output.nbest:q}" + LOGGED


rule binarize_spliced:
    input:
        rules.binarize_corpus.input,
        CORPUS.codes,
        spliced=[*rules.splice_sources.output, rules.translate_spliced.output.nbest],
    output:
        directory(FILES.binarized(spliced=True)),
    log:
        FILES.log("binarize_spliced"),
    priority: 2
    resources:
        **SMALL,
    params:
        code=code_version("binarize"),
    shell:
        "{ORACLEMT} student binarize {CORPUS.folder:q} --spliced {input.spliced:q} --out {output:q}"
        + LOGGED
