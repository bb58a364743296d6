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

fine_tuning:
  updates: 5000
  learning_rate: 5.0e-7

systems:
  paper:
    oracle: {kind: lattice, lattices: smt}
    loss: aggrevate
    roll_in: greedy
    exploration: {action: best, uniform_share: 0.1}

translation:
  beam: 5
