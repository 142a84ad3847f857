actions:
  - kind: SendActivity
    activity: =Upper("a", "b")
#              ^^^^^ wrong_arguments: `Upper` takes 1 argument, but has 2
#= it is `Upper(text)`
