# Multi30k (Elliott et al. 2016; for non-commercial research), with a model sized for 2 cores.
experiment: multi30k
seeds: [1, 2, 3]

corpus:
  kind: files
  languages: [de, en]
  location: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw
  train: [train.de.gz, train.en.gz]
  valid: [val.de.gz, val.en.gz]
  test: [test_2016_flickr.de.gz, test_2016_flickr.en.gz]
  checksums:
    train.de.gz: text-sha256:2c2b73fd2b548fbcde3a875e0a78d6ee94d498bfdee6bd3eae3945779e9ddf72
    train.en.gz: text-sha256:460a15fbd157e34a7a9957ee388c1ca247fe47af3ef25fb50442af6c274e0fc6
    val.de.gz: text-sha256:660e09eb7e1da2f856ea13ee5ad3cf6d36b3d5b0b733c857e94c5747a3dfc660
    val.en.gz: text-sha256:1f2a23d992769b5b3d209b0a10dd0b77c08cceb1f20dfb97ed0aafa49d107227
    test_2016_flickr.de.gz: text-sha256:4be6b5b3236b79c25475c6bb829800a7ce559e9ba7a1f6c2394fe4d40be46d16
    test_2016_flickr.en.gz: text-sha256:399a4382932c1aadd3ceb9bef1008d388a64c76d4ae4e9d4728c6f4301cac182
  merges: 5000

lattices:
  builtin: {beam_threshold: 0.01}
  held-out: {beam_threshold: 0.01, folds: 4} # only measured, in lattices.tsv

model:
  encoder_layers: 3
  decoder_layers: 2
  width: 128
  feed_forward_width: 512
  dropout: 0.2
  normalize_before: true
  share_source_embeddings: true

baseline:
  updates: 6000
  learning_rate: 0.003
  schedule: linear
  warmup_updates: 500
  batch_tokens: 2048
  validate_every: 1000

splicing: {pairs: 400000, real_repeats: 7}

teachers:
  augmented: {members: seeds} # the runs of the system below, so keep several seeds

fine_tuning:
  updates: 800
  learning_rate: 0.0015
  schedule: linear
  warmup_updates: 50
  mixed_precision: true
  validate_every: 400

systems:
  # No oracle: the phrase-based system's translations are simply more references.
  augmented: {loss: teacher-forcing, spliced: true, noise: {dropout: 0.1}}
  imitation:
    <<: &taught
      oracle: {teacher: augmented}
      loss: cross-entropy
      teacher_forcing: 0.7
      spliced: true
      noise: {dropout: 0.1}
    compare_with: [distillation, augmented]
  distillation: {<<: *taught, roll_in: reference, max_seeds: 1}
  paper:
    # About two epochs of the training data, at the paper's rate
    fine_tuning: &as_published {updates: 500, learning_rate: 5.0e-7, validate_every: 125}
    max_seeds: 1
  paper-unconverged:
    baseline: {updates: 1000, validate_every: 500}
    fine_tuning: *as_published
    max_seeds: 1

analysis:
  sentences: 500
  beam_sentences: 100
  other_domain:
    kind: iwslt14
    archive: http://dl.fbaipublicfiles.com/fairseq/data/iwslt14/de-en.tgz
    checksum: git-blob:aa8c3f40f8836f1d43701448f94fe7e230082b4c
