actions:
  - kind: SendActivity
    activity: =Upper("a"
#                   ^ formula_syntax: this `(` is never closed
#= add the missing `)`
