- id: hivetune-check
  name: hivetune check
  description: Lints and plans Hive scripts, templates and shell wrappers.
  entry: hivetune check
  language: python
  files: '(\.(hql|sql|q|hive|hiveql|sh|bash|ksh)(\.(j2|jinja2?|tpl|template))?|\.hiverc)$'
  require_serial: true
- id: hivetune-lint
  name: hivetune lint
  description: Finds settings that Hive refuses or silently ignores.
  entry: hivetune lint
  language: python
  files: '(\.(hql|q)|\.hiverc|(hive|tez|mapred|yarn)-site\.xml)$'
  require_serial: true
