ORACLES = {name: system["oracle"] for name, system in SETTINGS["systems"].items()}


rule tune_oracle:
    input:
        tools("lattices", "oracles"),
        lattices=lambda wildcards: FILES.lattices(ORACLES[wildcards.system]["lattices"], "valid"),
        references=CORPUS.target("valid", "subwords"),
    output:
        FILES.oracle_settings("{system}"),
    log:
        FILES.log("tune_oracle/{system}"),
    params:
        p=lambda wildcards: repeated("-p", ORACLES[wildcards.system]["p"]),
        r=lambda wildcards: repeated("-r", ORACLES[wildcards.system]["r"]),
        order=lambda wildcards: ORACLES[wildcards.system]["order"],
        code=code_version("oracle"),
    shell:
        "{ORACLEMT} tune-oracle --lattices {input.lattices:q} --references {input.references:q}"
        " {params.p} {params.r} --order {params.order} --out {output:q}" + LOGGED
