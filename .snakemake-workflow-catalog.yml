usage:
  mandatory-flags:
    desc: >-
      Install oraclemt first, since the rules call it. The workflow installs its own locked conda
      environment, so give no deployment method.
  software-stack-deployment:
    conda: false
    apptainer: false
    apptainer+conda: false
  report: true
