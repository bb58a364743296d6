# snakemake --profile slurm. docs/cluster.md explains it.

default-resources:
  # Fill these in, within both pairs of quotes. Left out, they are your cluster's defaults.
  # slurm_account: "'my-account'"
  # slurm_partition: "'my-partition'"
  nodes: 1

executor: slurm
configfile: ../../config/iwslt14.yaml  # unless --configfile names another
jobs: 64
cores: 1024
local-cores: 2
set-threads:
  decode_part: 8
  translate_spliced: 8
latency-wait: 60
keep-going: true

# Slurm restarts a job that it pre-empts, under the same id, while Snakemake waits. Snakemake
# repeats only a job that has ended for good, with more memory and time.
slurm-requeue: true
retries: 2
slurm-status-command: squeue  # sacct needs accounting, which a cluster may lack
slurm-init-seconds-before-status-checks: 20
