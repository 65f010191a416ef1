- id: hivetune-lint
  name: hivetune lint
  description: Finds settings that Hive refuses or silently ignores.
  entry: hivetune lint
  language: rust
  files: '(\.(hql|q)|\.hiverc|(hive|tez|mapred|yarn)-site\.xml)$'
  require_serial: true
