actions:
  - kind: SendActivity
    activity:
    text: Hello
#   ^^^^ unknown_key: unknown key `text` in this `SendActivity`
#= the keys here are `activity`, `kind`, `id`, `disabled` and `onError`
