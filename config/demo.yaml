# Every stage of the paper in a few minutes, on a synthetic corpus.
experiment: demo

corpus:
  kind: synthetic
  pairs: [6000, 300, 500]
  merges: 400

lattices:
  builtin: {beam_threshold: 0.03, stack_size: 50}

model:
  encoder_layers: 2
  decoder_layers: 2
  width: 64
  feed_forward_width: 256
  dropout: 0.1
  normalize_before: true
  share_source_embeddings: true

baseline:
  updates: 1500
  learning_rate: 0.006
  schedule: linear
  warmup_updates: 200
  batch_tokens: 1024
  validate_every: 500

splicing: {pairs: 6000, real_repeats: 4}

teachers:
  spliced: {spliced: true}

fine_tuning:
  updates: 200
  learning_rate: 0.001
  schedule: linear
  warmup_updates: 20
  mixed_precision: true
  validate_every: 100

systems:
  paper:
    fine_tuning: {updates: 100, validate_every: 50}
  imitation:
    oracle: {teacher: spliced}
    loss: cross-entropy
    spliced: true

analysis:
  sentences: 100
  beam_sentences: 30
  beams: [1, 5, 50]
  beam_thresholds: [0.3, 0.03]
