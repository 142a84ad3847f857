actions:
  - kind: SendActivity
    activity: {System.LastMessageText} is what you said
#                                      ^ syntax: invalid YAML: while parsing a block mapping, did not find expected key
#= if this value is a text, put it in quotes, since it starts with a bracket
