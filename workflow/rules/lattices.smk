SOURCES = SETTINGS["lattices"]
DECODED = [name for name in SOURCES if SOURCES[name]["kind"] != "search-graphs"]
PARTS = FILES.root / "lattices" / "{source}" / "parts"


def model_files(source, text):
    """The moses.ini first."""
    if "model" in SOURCES[source]:
        return [Path(SOURCES[source]["model"])]
    outputs = [*rules.extract_phrases.output, *rules.estimate_language_model.output]
    return expand(outputs, text=text, kind=SOURCES[source]["kind"])


def decoder_tools(source):
    return tools("lattices", *["phrase_based"] * (SOURCES[source]["kind"] == "builtin"))


def decoder_model(source, text):
    if SOURCES[source]["kind"] == "moses":
        return model_files(source, text)
    return expand(rules.compile_model.output, source=source, text=text)


def model_of_part(w):
    part = Part(int(w.part), int(w.parts))
    return decoder_model(w.source, training_text(SOURCES[w.source], w.split, part))


def decoded_parts(output):
    return lambda w: [
        str(output).format(source=w.source, split=w.split, part=part, parts=parts)
        for part, parts in parts_of(SOURCES[w.source], w.split)
    ]


rule compile_model:
    input:
        tools("lattices", "phrase_based"),
        model=lambda w: model_files(w.source, w.text),
    output:
        directory(PARTS.parent / "models" / "{text}"),
    log:
        FILES.log("compile_model/{source}.{text}"),
    resources:
        **needs(gigabytes=8, hours=1),
    params:
        code=code_version("builtin_decode"),
    shell:
        "{ORACLEMT} lattices compile {input.model[0]:q} --out {output:q}" + LOGGED


rule decode_part:
    input:
        lambda w: decoder_tools(w.source),
        model=model_of_part,
        text=CORPUS.source("{split}", "words"),
        codes=CORPUS.codes,
        dictionary=CORPUS.dictionary,
    output:
        store=temp(directory(PARTS / "{split}.{part}-of-{parts}.lattices")),
        nbest=temp(PARTS / "{split}.{part}-of-{parts}.nbest"),
    log:
        FILES.log("decode_part/{source}.{split}.{part}-of-{parts}"),
    threads: SHARED_CORES
    resources:
        **needs(gigabytes=16, hours=4),
    params:
        search=lambda w: search_options(SOURCES[w.source]),
        moses=lambda w: moses_option(SOURCES[w.source]["kind"]),
        code=lambda w: code_version(SOURCES[w.source]["kind"] + "_decode"),
    shell:
        "{ORACLEMT} lattices decode --model {input.model[0]:q} --source {input.text:q}"
        " --part {wildcards.part}-of-{wildcards.parts} {params.search} {params.moses:q}"
        " --codes {input.codes:q} --dictionary {input.dictionary:q}"
        " --threads {threads} --out {output.store:q} --nbest {output.nbest:q}" + LOGGED


rule merge_parts:
    input:
        tools("lattices"),
        stores=decoded_parts(rules.decode_part.output.store),
        nbests=decoded_parts(rules.decode_part.output.nbest),
    output:
        store=directory(FILES.lattices("{source}", "{split}")),
        nbest=FILES.nbest("{source}", "{split}"),
    log:
        FILES.log("merge_parts/{source}.{split}"),
    wildcard_constraints:
        source=one_of(DECODED),
    resources:
        **needs(gigabytes=4, hours=2),
    params:
        # The parts are deleted, and with them Snakemake's memory of how they were made.
        source=lambda w: SOURCES[w.source],
        decoding=rules.decode_part.params.code,
        code=code_version("merge"),
    shell:
        "({ORACLEMT} lattices merge {input.stores:q} --out {output.store:q}"
        " && cat {input.nbests:q} >{output.nbest:q})" + LOGGED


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
        source=one_of(SOURCES.keys() - DECODED),
    resources:
        **needs(gigabytes=4, hours=12),
    params:
        code=code_version("import"),
    shell:
        "{ORACLEMT} lattices import {input.graphs:q} --codes {input.codes:q}"
        " --dictionary {input.dictionary:q} --out {output:q}" + LOGGED
