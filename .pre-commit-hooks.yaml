# Both need zrule on the PATH. See docs/installing.md.
- id: zrule-check
  name: zrule check
  description: Type-check the sources that zrule.json names
  entry: zrule check
  language: system
  files: (\.(zr|tex|zed|md)|(^|/)zrule\.json)$
  pass_filenames: false
- id: zrule-fmt
  name: zrule fmt
  description: Format the sources that zrule.json names
  entry: zrule fmt --write
  language: system
  files: \.(zr|tex|zed|md)$
  pass_filenames: false
