actions:
  - kind: SendActivity
    activity: #1 in town
#   ^^^^^^^^ invalid_value: `activity` has no value
#= give the text to send; a text that starts with `#` needs quotes
