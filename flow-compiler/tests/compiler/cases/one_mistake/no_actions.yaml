name: empty
actions: []
#        ^^ invalid_value: expected at least one action, found an empty list
#= for example: - kind: SendActivity
