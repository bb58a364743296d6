$schema: https://json-schema.org/draft/2020-12/schema
description: An experiment. config/README.md explains each key; the defaults are the paper's.
type: object
additionalProperties: false
required: [experiment, corpus]
properties:
  experiment: {$ref: "#/$defs/name", not: {const: published}}
  note: {type: string, default: ""}
  device: {enum: [cpu, cuda], default: cpu}
  moses: {type: string, default: ""}
  threads: {$ref: "#/$defs/count", default: 1}
  seeds:
    type: array
    items: {type: integer, minimum: 0, maximum: 1000000000}
    minItems: 1
    uniqueItems: true
    default: [1]

  corpus:
    type: object
    required: [kind]
    properties:
      kind: {enum: [iwslt14, files, synthetic]}
    allOf:
      - if: {required: [kind], properties: {kind: {const: iwslt14}}}
        then:
          additionalProperties: false
          required: [archive, checksum, languages]
          properties:
            <<: &preparation
              kind: {}
              languages:
                type: array
                items: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_-]*$"}
                minItems: 2
                maxItems: 2
                uniqueItems: true
              merges: {$ref: "#/$defs/count", default: 32000}
              max_length: {$ref: "#/$defs/count", default: 175}
              max_ratio: {type: number, minimum: 1, default: 9}
              max_training_pairs: {$ref: "#/$defs/count"}
            max_ratio: {type: number, minimum: 1, default: 1.5}
            archive: {type: string}
            checksum: {$ref: "#/$defs/checksum"}
      - if: {required: [kind], properties: {kind: {const: files}}}
        then:
          additionalProperties: false
          required: [train, valid, test, languages]
          properties:
            <<: *preparation
            location: {type: string, default: "."}
            train: {$ref: "#/$defs/parallel_text"}
            valid: {$ref: "#/$defs/parallel_text"}
            test: {$ref: "#/$defs/parallel_text"}
            checksums: {type: object, additionalProperties: {$ref: "#/$defs/checksum"}, default: {}}
      - if: {required: [kind], properties: {kind: {const: synthetic}}}
        then:
          additionalProperties: false
          required: [pairs]
          properties:
            <<: *preparation
            languages: {const: [de, en], default: [de, en]}
            pairs: {type: array, items: {$ref: "#/$defs/count"}, minItems: 3, maxItems: 3}

  lattices:
    type: object
    default: {builtin: {}}
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      if: {required: [kind], properties: {kind: {const: search-graphs}}}
      then:
        additionalProperties: false
        required: [train, valid]
        properties:
          kind: {}
          train: {type: array, items: {type: string}, minItems: 1}
          valid: {type: array, items: {type: string}, minItems: 1}
      else:
        additionalProperties: false
        properties:
          kind: {enum: [builtin, moses, search-graphs], default: builtin}
          model: {type: string}
          beam_threshold: {$ref: "#/$defs/share"}
          stack_size: {$ref: "#/$defs/count"}
          shards: {$ref: "#/$defs/count", maximum: 1000, default: 1}
          folds: {type: integer, minimum: 2, maximum: 100}

  model:
    type: object
    default: {}
    additionalProperties: false
    properties:
      encoder_layers: {$ref: "#/$defs/count", default: 6}
      decoder_layers: {$ref: "#/$defs/count", default: 6}
      width: {$ref: "#/$defs/count", default: 512}
      feed_forward_width: {$ref: "#/$defs/count", default: 1024}
      heads: {$ref: "#/$defs/count", default: 4}
      dropout: {$ref: "#/$defs/share", default: 0.3}
      normalize_before: {type: boolean, default: false}
      share_source_embeddings: {type: boolean, default: false}

  baseline:
    type: object
    default: {}
    additionalProperties: false
    properties:
      updates: {$ref: "#/$defs/count", default: 50000}
      learning_rate: {$ref: "#/$defs/positive", default: 0.0005}
      schedule: {enum: [inverse_sqrt, linear], default: inverse_sqrt}
      warmup_updates: {$ref: "#/$defs/count", default: 4000}
      batch_tokens: {$ref: "#/$defs/count", default: 4096}
      label_smoothing: {$ref: "#/$defs/share", default: 0.1}
      weight_decay: {type: number, minimum: 0, default: 0.0001}
      mixed_precision: {type: boolean, default: true}
      validate_every: {$ref: "#/$defs/count", default: 1000}

  fine_tuning:
    type: object
    default: {}
    additionalProperties: false
    properties:
      updates: {$ref: "#/$defs/count", default: 5000}
      learning_rate: {$ref: "#/$defs/positive", default: 0.0000005}
      mixed_precision: {type: boolean, default: false}
      validate_every: {$ref: "#/$defs/count", default: 500}

  systems:
    type: object
    default: {paper: {}}
    propertyNames: {$ref: "#/$defs/name", not: {enum: [baseline, control]}}
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        oracle:
          type: object
          default: {}
          additionalProperties: false
          properties:
            kind: {enum: [lattice, soft-lattice, reference], default: lattice}
            lattices: {$ref: "#/$defs/name", default: builtin}
            order: {enum: [1, 2, 3, 4], default: 2}
            p: {$ref: "#/$defs/grid"}
            r: {$ref: "#/$defs/grid"}
          # The search has no prefixes, and without one this oracle gives the reference for any pair.
          if: {required: [kind], properties: {kind: {const: soft-lattice}}}
          then:
            properties:
              order: {enum: [1, 2]}
              p: {maxItems: 1, default: [0.25]}
              r: {maxItems: 1, default: [0.3]}
        loss: {enum: [aggrevate], default: aggrevate}
        roll_in: {enum: [greedy], default: greedy}
        exploration:
          type: object
          default: {}
          additionalProperties: false
          properties:
            action: {enum: [best, sampled, uniform], default: best}
            uniform_share: {$ref: "#/$defs/share", default: 0.1}

  translation:
    type: object
    default: {}
    additionalProperties: false
    properties:
      beam: {$ref: "#/$defs/count", default: 5}
      length_penalties:
        type: array
        items: {type: number}
        minItems: 1
        default: [0.4, 0.6, 0.8, 1.0, 1.2, 1.5, 2.0, 2.5, 3.0]

$defs:
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$"}
  count: {type: integer, minimum: 1}
  positive: {type: number, exclusiveMinimum: 0}
  share: {type: number, minimum: 0, maximum: 1}
  grid: {type: array, items: {$ref: "#/$defs/positive"}, minItems: 1}
  checksum: {type: string, pattern: "^((text-)?sha256:[0-9a-f]{64}|git-blob:[0-9a-f]{40})$"}
  parallel_text: {type: array, items: {type: string}, minItems: 1, maxItems: 2}
