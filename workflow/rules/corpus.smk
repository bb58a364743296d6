RAW_FILES = raw_files(SETTINGS["corpus"], FILES)
DOWNLOADS = {
    str(file.path.relative_to("downloads")): file
    for file in RAW_FILES + other_domain_files(SETTINGS)
    if file.url
}


rule download_file:
    output:
        "downloads/{name}",
    log:
        FILES.log("download_file/{name}"),
    wildcard_constraints:
        name=one_of(DOWNLOADS),
    localrule: True
    resources:
        **SMALL,
    params:
        url=lambda wildcards: DOWNLOADS[wildcards.name].url,
        checksum=lambda wildcards: f"--checksum={DOWNLOADS[wildcards.name].checksum or ''}",
    shell:
        "{DRIVER} corpus download {params.url:q} {params.checksum:q} --out {output:q}" + LOGGED


rule generate_corpus:
    input:
        tools(),
    output:
        [FILES.synthetic / f"{split}.tsv" for split in ("train", "valid", "test")],
    log:
        FILES.log("generate_corpus"),
    localrule: True
    resources:
        **SMALL,
    params:
        pairs=SETTINGS["corpus"].get("pairs"),
        code=code_version("generate"),
    shell:
        "{ORACLEMT} corpus generate --pairs {params.pairs} --out {FILES.synthetic:q}" + LOGGED


rule prepare_corpus:
    input:
        tools(),
        given_files(SETTINGS["corpus"]),
        raw=[file.path for file in RAW_FILES],
    output:
        CORPUS.data_files(),
        CORPUS.manifest,
    log:
        FILES.log("prepare_corpus"),
    priority: 2
    threads: 8
    resources:
        **needs(gigabytes=8, hours=1),
    params:
        options=lambda _: preparation_options(SETTINGS["corpus"], RAW_FILES),
        code=code_version("prepare"),
    shell:
        "{ORACLEMT} corpus prepare {params.options:q} --threads {threads} --out {CORPUS.folder:q}"
        + LOGGED
