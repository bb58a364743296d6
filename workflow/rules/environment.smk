rule install_environment:
    output:
        ENVIRONMENT.installed_marker,
    log:
        FILES.log("install_environment"),
    localrule: True
    shell:
        "{DRIVER} environment install --device={ENVIRONMENT.device}" + LOGGED


rule compile_module:
    input:
        tools(),
    output:
        ENVIRONMENT.module("{module}"),
    log:
        FILES.log("compile_module/{module}"),
    localrule: True
    params:
        code=lambda wildcards: code_version(f"compile_{wildcards.module}"),
    shell:
        "{DRIVER} environment compile {wildcards.module} --device={ENVIRONMENT.device}" + LOGGED
