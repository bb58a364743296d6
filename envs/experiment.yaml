# What the experiment environment asks for. `./run lock` turns it into cpu.lock.yaml and
# cuda.lock.yaml.
channel: conda-forge
conda:
  - python 3.10.*  # the only Python that fairseq runs on
  - fairseq ==0.12.3
  - hydra-core 1.3.*
  - numpy <2
  - ngram
  - pynini
  - sacrebleu >=2.6
  - click >=8.1
  - tqdm
  - tabulate
  - cmake
  - ninja
  - doctest
  - pybind11 >=3
  - pytest
  - pip
  # Needed by the pip packages below, which are installed without their dependencies.
  - joblib
  - mock
  - regex
# Newer torch refuses fairseq's checkpoints, and 2.3.1 is the only CUDA build that solves.
devices:
  cpu: [pytorch ==2.3.1 cpu_mkl*]
  cuda: [pytorch ==2.3.1 cuda120*]
pip:
  - sacremoses >=0.2  # conda-forge's is years old
  - sil-thot >=3.5
  - subword-nmt >=0.3.8
