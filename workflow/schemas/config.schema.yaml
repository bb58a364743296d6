$schema: https://json-schema.org/draft/2020-12/schema
description: An experiment. config/README.md explains each key; the defaults are the paper's.
type: object
additionalProperties: false
required: [experiment, corpus]
properties:
  experiment: {$ref: "#/$defs/name", not: {const: published}}
  note: {type: string, default: ""}
  device: {enum: [cpu, cuda], default: cpu}
  gpus: {$ref: "#/$defs/count", maximum: 16, default: 1}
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
          dependentRequired: &given {dictionary: [codes], source_dictionary: [dictionary]}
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
              codes: {type: string}
              dictionary: {type: string}
              source_dictionary: {type: string}
            max_ratio: {type: number, minimum: 1, default: 1.5}
            archive: {type: string}
            checksum: {$ref: "#/$defs/checksum"}
      - if: {required: [kind], properties: {kind: {const: files}}}
        then:
          additionalProperties: false
          required: [train, valid, test, languages]
          dependentRequired: *given
          properties:
            <<: *preparation
            tokenized: {type: boolean, default: false}
            location: {type: string, default: "."}
            train: {$ref: "#/$defs/parallel_text"}
            valid: {$ref: "#/$defs/parallel_text"}
            test: {$ref: "#/$defs/parallel_text"}
            checksums: {type: object, additionalProperties: {$ref: "#/$defs/checksum"}, default: {}}
      - if: {required: [kind], properties: {kind: {const: synthetic}}}
        then:
          additionalProperties: false
          required: [pairs]
          dependentRequired: *given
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

  splicing:
    type: object
    default: {}
    additionalProperties: false
    properties:
      lattices: {$ref: "#/$defs/name", default: builtin}
      pairs: {$ref: "#/$defs/count", default: 100000}
      real_repeats: {$ref: "#/$defs/count", default: 1}

  model:
    $ref: "#/$defs/model"
    default: {}
    properties:
      encoder_layers: {default: 6}
      decoder_layers: {default: 6}
      width: {default: 512}
      feed_forward_width: {default: 1024}
      heads: {default: 4}
      dropout: {default: 0.3}
      normalize_before: {default: false}
      share_source_embeddings: {default: false}

  baseline:
    $ref: "#/$defs/training_or_checkpoint"
    default: {}
    properties:
      updates: {default: 50000}
      learning_rate: {default: 0.0005}
      schedule: {default: inverse_sqrt}
      warmup_updates: {default: 4000}
      batch_tokens: {default: 4096}
      label_smoothing: {default: 0.1}
      weight_decay: {default: 0.0001}
      noise: {default: {}}
      mixed_precision: {default: true}
      validate_every: {default: 1000}

  fine_tuning: {$ref: "#/$defs/fine_tuning", default: {}}

  teachers:
    type: object
    default: {}
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      if: {required: [checkpoints]}
      then:
        additionalProperties: false
        required: [dictionary]
        properties:
          checkpoints: {type: array, items: {type: string}, minItems: 1}
          dictionary: {type: string}
      else:
        if: {required: [members], properties: {members: {type: string}}}
        then:
          additionalProperties: false
          properties:
            members: {const: seeds}
        else:
          additionalProperties: false
          properties:
            members: {$ref: "#/$defs/count", maximum: 100, default: 1}
            model: {$ref: "#/$defs/model", default: {}}
            training: {$ref: "#/$defs/training", default: {}}
            spliced: {type: boolean, default: false}

  # In the long form, which experiment/systems.py makes of the short ones.
  systems:
    type: object
    propertyNames: {$ref: "#/$defs/name", not: {enum: [baseline, control]}}
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        oracle: {type: array, items: {$ref: "#/$defs/oracle"}}
        loss: {$ref: "#/$defs/loss"}
        teacher_forcing: {type: number, minimum: 0, default: 0}
        roll_in:
          type: object
          default: {}
          additionalProperties: false
          properties:
            kind: {enum: [greedy, sampled, reference], default: greedy}
            reference_share:
              {type: array, items: {$ref: "#/$defs/share"}, minItems: 2, maxItems: 2, default: [0, 0]}
        exploration:
          type: object
          default: {}
          additionalProperties: false
          properties:
            action: {enum: [best, sampled, uniform], default: best}
            uniform_share: {$ref: "#/$defs/share", default: 0.1}
        spliced: {type: boolean, default: false}
        compare_with: {type: array, items: {$ref: "#/$defs/name"}, default: []}
        max_seeds: {$ref: "#/$defs/count"}
        noise: {$ref: "#/$defs/noise", default: {}}
        baseline: {$ref: "#/$defs/training"}
        fine_tuning: {$ref: "#/$defs/fine_tuning"}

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

  analysis:
    type: object
    default: {}
    additionalProperties: false
    properties:
      systems: {type: array, items: {$ref: "#/$defs/name"}}
      max_seeds: {$ref: "#/$defs/count", default: 1}
      sentences: {$ref: "#/$defs/count", default: 1000}
      beam_sentences: {$ref: "#/$defs/count", default: 300}
      beams:
        {type: array, items: {$ref: "#/$defs/count"}, uniqueItems: true, default: [1, 2, 5, 10, 50]}
      beam_thresholds:
        {type: array, items: {$ref: "#/$defs/share"}, uniqueItems: true, default: [0.1, 0.01, 0.001]}
      other_domain:
        type: object
        required: [kind]
        if: {properties: {kind: {const: iwslt14}}}
        then:
          additionalProperties: false
          required: [archive, checksum]
          properties:
            kind: {}
            archive: {type: string}
            checksum: {$ref: "#/$defs/checksum"}
        else:
          additionalProperties: false
          required: [test]
          properties:
            kind: {enum: [files, iwslt14]}
            location: {type: string, default: "."}
            test: {$ref: "#/$defs/parallel_text"}
            checksums: {type: object, additionalProperties: {$ref: "#/$defs/checksum"}, default: {}}

$defs:
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$"}
  count: {type: integer, minimum: 1}
  positive: {type: number, exclusiveMinimum: 0}
  share: {type: number, minimum: 0, maximum: 1}
  grid: {type: array, items: {$ref: "#/$defs/positive"}, minItems: 1}
  checksum: {type: string, pattern: "^((text-)?sha256:[0-9a-f]{64}|git-blob:[0-9a-f]{40})$"}
  parallel_text: {type: array, items: {type: string}, minItems: 1, maxItems: 2}

  model:
    type: object
    additionalProperties: false
    properties:
      encoder_layers: {$ref: "#/$defs/count"}
      decoder_layers: {$ref: "#/$defs/count"}
      width: {$ref: "#/$defs/count"}
      feed_forward_width: {$ref: "#/$defs/count"}
      heads: {$ref: "#/$defs/count"}
      dropout: {$ref: "#/$defs/share"}
      normalize_before: {type: boolean}
      share_source_embeddings: {type: boolean}

  noise:
    type: object
    additionalProperties: false
    properties:
      dropout: {$ref: "#/$defs/share"}
      source: {$ref: "#/$defs/share"}
      prefix: {$ref: "#/$defs/share"}

  training:
    type: object
    additionalProperties: false
    properties: &training
      updates: {$ref: "#/$defs/count"}
      learning_rate: {$ref: "#/$defs/positive"}
      schedule: {enum: [inverse_sqrt, linear, fixed]}
      warmup_updates: {type: integer, minimum: 0}
      batch_tokens: {$ref: "#/$defs/count"}
      label_smoothing: {$ref: "#/$defs/share"}
      weight_decay: {type: number, minimum: 0}
      noise: {$ref: "#/$defs/noise"}
      mixed_precision: {type: boolean}
      validate_every: {$ref: "#/$defs/count"}

  training_or_checkpoint:
    type: object
    additionalProperties: false
    properties:
      <<: *training
      checkpoint: {type: string}

  fine_tuning:
    $ref: "#/$defs/training"
    properties:
      updates: {default: 5000}
      learning_rate: {default: 0.0000005}
      schedule: {default: fixed}
      warmup_updates: {default: 0}
      mixed_precision: {default: false}
      validate_every: {default: 500}

  oracle:
    type: object
    required: [kind]
    properties:
      kind: {enum: [lattice, soft-lattice, reference, teacher, file]}
    allOf:
      - if: {properties: {kind: {const: reference}}}
        then:
          additionalProperties: false
          properties: &part
            kind: {}
            weight: {$ref: "#/$defs/positive", default: 1}
      - if: {properties: {kind: {const: lattice}}}
        then:
          additionalProperties: false
          properties:
            <<: *part
            lattices: {$ref: "#/$defs/name", default: builtin}
            order: {enum: [1, 2, 3, 4], default: 2}
            p: {$ref: "#/$defs/grid"}
            r: {$ref: "#/$defs/grid"}
            candidates: {$ref: "#/$defs/count", default: 4}
      - if: {properties: {kind: {const: soft-lattice}}}
        then:
          additionalProperties: false
          properties:
            <<: *part
            lattices: {$ref: "#/$defs/name", default: builtin}
            order: {enum: [1, 2], default: 2}
            # The grid search has no prefixes, so this oracle would give the reference for any pair.
            p: {$ref: "#/$defs/grid", maxItems: 1, default: [0.25]}
            r: {$ref: "#/$defs/grid", maxItems: 1, default: [0.3]}
      - if: {properties: {kind: {const: teacher}}}
        then:
          additionalProperties: false
          required: [teacher]
          properties:
            <<: *part
            teacher: {$ref: "#/$defs/name"}
      - &from_a_file
        if: {required: [kind], properties: {kind: {const: file}}}
        then:
          additionalProperties: false
          required: [file, name]
          properties:
            <<: *part
            file: {type: string}
            name: {type: string}
            settings: {type: object, default: {}}

  loss:
    type: object
    required: [kind]
    properties:
      kind: {enum: [aggrevate, expected-advantage, cross-entropy, teacher-forcing, file]}
    allOf:
      - if: {properties: {kind: {enum: [aggrevate, expected-advantage]}}}
        then: {additionalProperties: false, properties: *part}
      - if: {properties: {kind: {const: teacher-forcing}}}
        then: {additionalProperties: false, properties: {kind: {}}}
      - if: {properties: {kind: {const: cross-entropy}}}
        then:
          additionalProperties: false
          properties:
            <<: *part
            temperature: {$ref: "#/$defs/positive"}
      - *from_a_file
