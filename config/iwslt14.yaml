# The paper's experiment, for one GPU. docs/method.md says which settings the paper states.
experiment: iwslt14
device: cuda

corpus:
  kind: iwslt14
  languages: [de, en]
  archive: http://dl.fbaipublicfiles.com/fairseq/data/iwslt14/de-en.tgz
  checksum: git-blob:aa8c3f40f8836f1d43701448f94fe7e230082b4c
  merges: 32000

# Name Moses's folder in config/local.yaml (docs/moses.md), or set `kind: builtin`.
lattices:
  smt: {kind: moses, beam_threshold: 0.00001, stack_size: 200, shards: 32}

# fairseq's transformer_iwslt_de_en, and its recipe
model:
  encoder_layers: 6
  decoder_layers: 6
  width: 512
  feed_forward_width: 1024
  heads: 4
  dropout: 0.3

baseline:
  updates: 50000
  learning_rate: 5.0e-4
  schedule: inverse_sqrt
  warmup_updates: 4000
  batch_tokens: 4096
  label_smoothing: 0.1
  weight_decay: 1.0e-4

splicing: {pairs: 640000, real_repeats: 2, lattices: smt}

teachers:
  ensemble: {members: 3}

fine_tuning:
  updates: 5000
  learning_rate: 5.0e-7

systems:
  paper:
    oracle: {kind: lattice, lattices: smt}
    loss: aggrevate
    roll_in: greedy
    exploration: {action: best, uniform_share: 0.1}
  # Ours, untuned at this size. For the paper alone, delete it and `teachers`.
  imitation:
    oracle: {teacher: ensemble}
    loss: cross-entropy
    spliced: true
    noise: {dropout: 0.1}
    fine_tuning:
      updates: 10000
      learning_rate: 2.0e-4
      schedule: linear
      warmup_updates: 500
      mixed_precision: true

translation:
  beam: 5

analysis:
  beam_thresholds: [0.1, 0.01, 0.001, 0.00001]
  beam_sentences: 1000
  other_domain:
    kind: files
    location: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw
    test: [test_2016_flickr.de.gz, test_2016_flickr.en.gz]
    checksums:
      test_2016_flickr.de.gz: text-sha256:4be6b5b3236b79c25475c6bb829800a7ce559e9ba7a1f6c2394fe4d40be46d16
      test_2016_flickr.en.gz: text-sha256:399a4382932c1aadd3ceb9bef1008d388a64c76d4ae4e9d4728c6f4301cac182
