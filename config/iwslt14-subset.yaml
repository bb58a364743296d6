# A third of IWSLT14's training data, with a model sized for 2 cores.
experiment: iwslt14-subset

corpus:
  kind: iwslt14
  languages: [de, en]
  archive: http://dl.fbaipublicfiles.com/fairseq/data/iwslt14/de-en.tgz
  checksum: git-blob:aa8c3f40f8836f1d43701448f94fe7e230082b4c
  max_training_pairs: 57000
  merges: 6000

lattices:
  builtin: {beam_threshold: 0.01}

model:
  encoder_layers: 3
  decoder_layers: 2
  width: 128
  feed_forward_width: 512
  dropout: 0.1
  normalize_before: true
  share_source_embeddings: true

baseline:
  updates: 15000
  learning_rate: 0.003
  schedule: linear
  warmup_updates: 500
  batch_tokens: 2048
  validate_every: 1500

splicing: {pairs: 228000, real_repeats: 4}

# It learns from the phrase-based system too. So short a training leaves it behind the student,
# hence its small weight below.
teachers:
  spliced: {spliced: true, training: {updates: 6000}}

# About half an epoch of the training data, at the paper's rate
fine_tuning:
  updates: 450
  learning_rate: 5.0e-7
  validate_every: 150

systems:
  paper: {}
  imitation:
    oracle: {teacher: spliced}
    loss: {kind: cross-entropy, weight: 0.3}
    teacher_forcing: 0.7
    spliced: true
    noise: {dropout: 0.05}
    fine_tuning:
      updates: 400
      learning_rate: 0.001
      schedule: linear
      warmup_updates: 50
      mixed_precision: true
      validate_every: 200

analysis:
  sentences: 500
  beam_sentences: 60
  other_domain:
    kind: files
    location: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw
    test: [test_2016_flickr.de.gz, test_2016_flickr.en.gz]
    checksums:
      test_2016_flickr.de.gz: text-sha256:4be6b5b3236b79c25475c6bb829800a7ce559e9ba7a1f6c2394fe4d40be46d16
      test_2016_flickr.en.gz: text-sha256:399a4382932c1aadd3ceb9bef1008d388a64c76d4ae4e9d4728c6f4301cac182
