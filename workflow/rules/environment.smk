rule install_environment:
    output:
        ENVIRONMENT.installed_marker,
    log:
        FILES.log("install_environment"),
    localrule: True
    resources:
        **SMALL,
    shell:
        "{DRIVER} environment install --device={ENVIRONMENT.device}" + LOGGED


rule compile_module:
    input:
        tools(),
    output:
        ENVIRONMENT.compiled_marker("{module}", "{version}"),
    log:
        FILES.log("compile_module/{module}.{version}"),
    localrule: True
    resources:
        **SMALL,
    shell:
        "{DRIVER} environment compile {wildcards.module} --device={ENVIRONMENT.device}" + LOGGED
