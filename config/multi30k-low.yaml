# Every fifth training pair of Multi30k (Elliott et al. 2016; for non-commercial research).
experiment: multi30k-low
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
  max_training_pairs: 5800
  merges: 2000

lattices:
  builtin: {beam_threshold: 0.01}
  held-out: {beam_threshold: 0.01, folds: 4}

model:
  encoder_layers: 3
  decoder_layers: 2
  width: 128
  feed_forward_width: 512
  dropout: 0.15
  normalize_before: true
  share_source_embeddings: true

baseline:
  updates: 2500
  learning_rate: 0.005
  schedule: linear
  warmup_updates: 300
  batch_tokens: 2048
  noise: {source: 0.1, prefix: 0.2}
  validate_every: 500

splicing: {pairs: 160000, real_repeats: 7}

teachers:
  spliced:
    members: 2
    spliced: true
    model: {encoder_layers: 2, feed_forward_width: 256, dropout: 0.1}
    training:
      updates: 3500
      learning_rate: 0.006
      noise: {source: 0.05, prefix: 0.1}
      validate_every: 875

fine_tuning:
  updates: 1000
  learning_rate: 0.002
  schedule: linear
  warmup_updates: 100
  mixed_precision: true

systems:
  imitation:
    <<: &on_spliced_text
      spliced: true
      noise: {dropout: 0.05, source: 0, prefix: 0}
    oracle: {teacher: spliced}
    loss: cross-entropy
    compare_with: [distillation, augmented]
  distillation:
    <<: *on_spliced_text
    oracle: {teacher: spliced}
    loss: cross-entropy
    roll_in: reference
  # No oracle: the phrase-based system's translations are simply more references.
  augmented:
    <<: *on_spliced_text
    loss: teacher-forcing
    max_seeds: 1
  paper:
    fine_tuning: {updates: 300, validate_every: 150}
    max_seeds: 1

  # Oracles against losses: on the real pairs alone, briefly, and beside teacher forcing.
  lattice-regression:
    <<: &crossing
      teacher_forcing: 1
      max_seeds: 1
      fine_tuning:
        updates: 150
        learning_rate: 0.0005
        schedule: linear
        warmup_updates: 20
        noise: {prefix: 0}
        mixed_precision: true
    oracle: lattice
    loss: &regression {kind: aggrevate, weight: 100} # for its one action a sentence
  lattice-advantage: {<<: *crossing, oracle: lattice, loss: expected-advantage}
  lattice-dagger: {<<: *crossing, oracle: lattice, loss: cross-entropy}
  soft-lattice-regression: {<<: *crossing, oracle: soft-lattice, loss: *regression}
  soft-lattice-advantage: {<<: *crossing, oracle: soft-lattice, loss: expected-advantage}
  soft-lattice-dagger: {<<: *crossing, oracle: soft-lattice, loss: cross-entropy}
  reference-regression: {<<: *crossing, oracle: reference, loss: *regression}
  reference-advantage: {<<: *crossing, oracle: reference, loss: expected-advantage}
  reference-dagger: {<<: *crossing, oracle: reference, loss: cross-entropy}
  teacher-regression: {<<: *crossing, oracle: {teacher: spliced}, loss: *regression}
  teacher-advantage: {<<: *crossing, oracle: {teacher: spliced}, loss: expected-advantage}
  teacher-dagger: {<<: *crossing, oracle: {teacher: spliced}, loss: cross-entropy}
  combination-dagger:
    <<: *crossing
    oracle: [{teacher: spliced}, {kind: reference, weight: 0.3}]
    loss: cross-entropy

analysis:
  systems: [imitation, distillation, paper]
  sentences: 500
  beam_sentences: 150
  other_domain:
    kind: iwslt14
    archive: http://dl.fbaipublicfiles.com/fairseq/data/iwslt14/de-en.tgz
    checksum: git-blob:aa8c3f40f8836f1d43701448f94fe7e230082b4c
